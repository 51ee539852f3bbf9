# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later
"""Runs the examples, and a GL sink, in real windows on an X server of their own."""

import os
import re
import subprocess
import sys
import time
import unittest
from pathlib import Path

from PIL import Image, ImageChops, ImageGrab, ImageOps

from common import DOCS, FOREST, ROOT, ProjectTest, difference, is_green

PROGRAMS = Path(os.environ["BUILD_ROOT"]) / "docs" / "examples"
SIZE = (640, 360)
STILL = f'filesrc location="{FOREST}" ! jpegdec ! videoconvert ! video/x-raw,format=RGBA'


def light_x(lit, unlit):
    """Where one picture is most brighter than the other, in frame widths."""
    light = ImageChops.subtract(lit, unlit).convert("F")
    weights = [level ** 4 for level in light.resize((32, 1), Image.Resampling.BOX).getdata()]
    return sum((x + 0.5) * weight for x, weight in enumerate(weights)) / max(sum(weights), 1) / 32


class Renderer(ProjectTest):
    def test_rays_follow_the_sun_as_the_camera_turns_right(self):
        self.shell(f"'{PROGRAMS}/renderer' 'videoscale ! video/x-raw,format=RGB,width=160,"
                   "height=90 ! filesink location=frames'")
        frames = Image.frombytes("RGB", (160, 120 * 90), (self.folder / "frames").read_bytes())
        # The ground is one colour, so whatever varies on it is light.
        ground = [frames.crop((0, 90 * i + 65, 160, 90 * i + 90)) for i in (10, 60, 110)]
        stone = Image.new("RGB", ground[0].size, "#18100c")
        right, middle, left = (light_x(part, stone) for part in ground)
        self.assertGreater(right, 0.6)
        self.assertAlmostEqual(middle, 0.5, delta=0.02)
        self.assertLess(left, 0.4)


class Windows(ProjectTest):
    def setUp(self):
        super().setUp()
        server = self.start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset",
                            "-screen", "0", "%dx%dx24" % SIZE)
        self.env["DISPLAY"] = ":" + server.stdout.readline().strip()
        self.env["XDG_RUNTIME_DIR"] = str(self.folder)
        del self.env["GST_GL_WINDOW"], self.env["GST_GL_PLATFORM"]

    def start(self, *command):
        process = self.enterContext(subprocess.Popen(
            command, cwd=self.folder, env=self.env, stdout=subprocess.PIPE, text=True))
        self.addCleanup(process.terminate)
        return process

    def wait_for(self, what, condition):
        deadline = time.monotonic() + 60
        while not condition(screen := ImageGrab.grab(xdisplay=self.env["DISPLAY"])):
            if time.monotonic() > deadline:
                screen.save(path := PROGRAMS / f"{self.id()}.png")
                self.fail(f"never saw {what}; the screen is in {path}")
            time.sleep(0.1)

    def test_gl_sink_shows_the_cpu_picture_the_right_way_up(self):
        self.shell(f"gst-launch-1.0 {STILL} ! nightvision noise=0 ! pngenc ! filesink location=cpu")
        expected = self.enterContext(Image.open(self.folder / "cpu"))
        self.assertGreater(difference(expected, ImageOps.flip(expected)), 10)
        self.assertGreater(difference(expected, ImageOps.mirror(expected)), 10)
        self.start("bash", "-c", f"exec gst-launch-1.0 {STILL} ! imagefreeze "
                   "! glupload ! glcolorconvert ! glnightvision noise=0 ! glimagesink")
        self.wait_for("the CPU's picture", lambda screen: difference(screen, expected) < 1)

    def test_player(self):
        self.make_clip("a clip.mp4", sound=False)
        self.shell(f"'{sys.executable}' '{DOCS}/examples/player.py' 'a clip.mp4' "
                   "'autogodrays preset=sunset'")
        self.make_clip("long.mp4", n_frames=1800, sound=False)
        self.start(sys.executable, DOCS / "examples" / "player.py", "long.mp4")
        self.wait_for("night vision", is_green)

    def test_viewer(self):
        grey = Image.new("RGB", SIZE, "#b0b0b0")
        viewer = self.start(PROGRAMS / "viewer", "videotestsrc is-live=true pattern=solid-color "
                            "foreground-color=0xffb0b0b0 "
                            "! video/x-raw,format=RGBA,width=%d,height=%d,framerate=10/1" % SIZE)
        self.wait_for("night vision", is_green)
        presets = sorted(re.findall(
            r"^\[(.*)\]", (ROOT / "gst/effects/nightvision/nightvision.prs").read_text(), re.M))
        self.shell("xdotool mousemove 320 180 key" + " p" * (presets.index("security-camera") + 1))
        self.wait_for("a grey picture", lambda screen: not is_green(screen))

        def rays_at(x):
            return lambda screen: abs(light_x(screen, grey) - x / SIZE[0]) < 0.05

        self.shell("xdotool key 2 mousemove 200 100 mousedown 1")
        self.wait_for("rays on the left", rays_at(200))
        self.shell("xdotool mousemove 440 100 mouseup 1")
        self.wait_for("rays on the right", rays_at(440))

        self.shell("xdotool key g")
        self.wait_for("a lens", lambda screen: not screen.crop((0, 0, 120, 360)).getbbox())
        self.shell("xdotool key g")
        self.wait_for("the lens gone", lambda screen: screen.convert("L").getextrema()[0] > 170)

        self.shell("xdotool key q")
        self.assertEqual(viewer.wait(60), 0)
        self.assertIn("nightvision preset=security-camera\ngodrays\n", viewer.stdout.read())


if __name__ == "__main__":
    unittest.main()
