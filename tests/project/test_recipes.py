# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later
"""Runs the manual's pipelines as they are written, with files in place of devices."""

import re
import socket
import struct
import subprocess
import time
import unittest

from PIL import Image, ImageDraw, ImageStat

from common import DOCS, ROOT, ProjectTest, code_blocks, difference, is_green

SCREEN = ("videoconvert ! video/x-raw,format=RGB ! pngenc compression-level=0 "
          "! multifilesink location=shown-%02d.png")
STAND_INS = {
    "v4l2src": "filesrc location=in.mp4",
    "videotestsrc": "videotestsrc num-buffers=30",
    "libcamerasrc": "filesrc location=in.mp4 ! decodebin ! videoconvertscale",
    "gltestsrc": "gltestsrc num-buffers=30",
    "v4l2sink device=/dev/video10": SCREEN,
    "autovideosink": SCREEN,
    "glimagesink": "gldownload ! " + SCREEN,
}
PLAIN = "gst-launch-1.0 v4l2src ! decodebin ! autovideosink"
RECIPES = dict(code_blocks("recipes.md", "sh"))


class Recipes(ProjectTest):
    def setUp(self):
        super().setUp()
        self.make_clip("in.mp4", sound=False)

    def follow(self, script, stand_ins=STAND_INS):
        for device, stand_in in stand_ins.items():
            script = script.replace(device, stand_in)
        return self.shell(script)

    def show(self, script):
        """Checks that every frame comes out, and returns the last."""
        self.follow(script)
        frames = sorted(self.folder.glob("shown-*.png"))
        self.assertEqual(len(frames), 30)
        with Image.open(frames[-1]) as last:
            picture = last.copy()
        for frame in frames:
            frame.unlink()
        return picture

    def assert_mask_counts(self, recipe, save_mask):
        unlit = self.show(PLAIN)
        save_mask("white")
        self.assertLess(difference(self.show(recipe), unlit), 0.5)
        save_mask("black")
        self.assertGreater(difference(self.show(recipe), unlit), 3)

    def test_camera_to_window(self):
        self.assertTrue(is_green(self.show(RECIPES["Camera to window"])))

    def test_file_to_file(self):
        self.make_clip("in.mp4")
        self.follow(RECIPES["File to file"])
        self.assert_whole_clip("out.mp4")
        self.assertTrue(b" crf=21.0 " in (self.folder / "out.mp4").read_bytes(), "x264's own note")
        self.assertGreater(difference(*(self.first_frame(name, (320, 180))
                                        for name in ("in.mp4", "out.mp4"))), 3)

    def test_file_to_file_from_a_silent_phone_clip(self):
        upright = self.first_frame("in.mp4", (320, 180)).transpose(Image.Transpose.ROTATE_270)
        self.mark_as_portrait("in.mp4")
        self.follow(RECIPES["File to file"])
        result = self.first_frame("out.mp4", (180, 320))
        self.assertEqual((self.folder / "decoded").stat().st_size, 30 * 180 * 320 * 4)
        self.assertLess(difference(result, upright), difference(result, upright.rotate(180)) / 2)

    def test_file_to_file_at_a_low_frame_rate(self):
        self.make_clip("in.mp4", n_frames=20, rate=2)
        self.follow(RECIPES["File to file"])
        self.assertEqual(len(self.frames("out.mp4", (320, 180))), 20)

    def test_file_to_file_from_odd_sides_and_full_chroma(self):
        self.shell("gst-launch-1.0 videotestsrc num-buffers=3 ! video/x-raw,format=Y444,width=65,"
                   "height=37 ! jpegenc ! matroskamux ! filesink location=in.mp4")
        self.follow(RECIPES["File to file"])
        self.assertIn("I420, width=(int)64, height=(int)36", self.video_caps("out.mp4"))

    def test_an_infrared_camera(self):
        script = RECIPES["An infrared camera"].replace(
            "v4l2src", "v4l2src ! decodebin ! videoconvert")
        self.assertTrue(is_green(self.show(script)))

    def test_an_infrared_camera_keeps_its_darkest_levels(self):
        dark = ("videotestsrc pattern=solid-color foreground-color=0xff0c0c0c "
                "! video/x-raw,format=RGBx ! videoconvert")
        script = RECIPES["An infrared camera"].replace("v4l2src", dark)
        as_rgb = self.show(script.replace("GRAY8", "RGBx"))
        self.assertLess(difference(self.show(script), as_rgb), 1)

    def test_a_raspberry_pi_camera(self):
        self.assertTrue(is_green(self.show(RECIPES["A Raspberry Pi camera"])))

    def test_rotated_phone_footage(self):
        level = self.show(RECIPES["Rotated phone footage"])
        self.mark_as_portrait("in.mp4")
        upright = self.show(RECIPES["Rotated phone footage"])
        self.assertEqual((level.size, upright.size), ((320, 180), (180, 320)))
        self.assertTrue(is_green(upright))

    def test_hdr_from_file_to_file(self):
        self.make_clip("in.mp4", sound=False, hdr=True)
        self.follow(RECIPES["HDR from file to file"])
        self.assert_is_hlg("out.mp4")
        before, after = (ImageStat.Stat(self.first_frame(name, (320, 180)).convert("L")).mean[0]
                         for name in ("in.mp4", "out.mp4"))
        self.assertGreater(after, before + 1)

    def test_a_title_with_rays_over_video(self):
        rate, size = 4, (320, 180)
        self.make_clip("in.mp4", n_frames=5 * rate, rate=rate)
        plain = self.first_frame("in.mp4", size)
        self.follow(RECIPES["File to file"].replace("autogodrays preset=sunset", "identity"))
        encoders_loss = difference(self.first_frame("out.mp4", size), plain)
        title = Image.new("RGBA", size, (0, 255, 0, 0))
        for left in range(100, 220, 24):
            ImageDraw.Draw(title).rectangle((left, 70, left + 11, 110), "red")
        title.save(self.folder / "title.png")
        self.follow(RECIPES["A title with rays over video"])
        self.assertIn(f"framerate=(fraction){rate}/1", self.video_caps("out.mp4"))
        self.assertAlmostEqual(len(self.decode("out.mp4", "audio/x-raw,format=S16LE,channels=1")),
                               2 * 5 * 48000, delta=8192)
        frames = self.frames("out.mp4", size)
        self.assertEqual(len(frames), 5 * rate)

        def redness(picture, area=(126, 80, 134, 100)):
            red, green, _ = ImageStat.Stat(picture.convert("RGB").crop(area)).mean
            return red - green

        for seconds, share in (0, 0), (1, 0), (1.25, 0.5), (2, 1), (3.75, 0.5), (4.5, 0):
            with self.subTest(seconds):
                shown = frames[int(seconds * rate)]
                self.assertAlmostEqual((redness(shown) - redness(plain)) / (255 - redness(plain)),
                                       share, delta=0.15)
                if share == 0:
                    self.assertLess(difference(shown, plain), encoders_loss + 1)
        # The light ends on the right, so the rays point left.
        shown, left, right = frames[int(3.5 * rate)], (0, 60, 96, 120), (280, 60, 320, 120)
        self.assertGreater(redness(shown, left), redness(plain, left) + 5)
        self.assertAlmostEqual(redness(shown, right), redness(plain, right), delta=2)

    def test_subtitles_over_the_effect(self):
        self.add_subtitles("in.mp4", "in.mkv")
        (self.folder / "in.srt").unlink()
        self.shell(re.search("`(gst-launch.*srtenc.*)`", (DOCS / "recipes.md").read_text())[1])
        shown = self.show(RECIPES["Subtitles over the effect"])
        self.assertTrue(is_green(shown))
        # Beside the lens, all is black but the words.
        self.assertLess(shown.crop((0, 0, 100, 12)).getchannel("B").getextrema()[1], 8)
        self.assertGreater(shown.crop((0, 140, 100, 180)).getchannel("B").getextrema()[1], 150)

    def test_a_depth_buffer_as_the_mask(self):
        depths = {"white": 65200, "black": 65535}  # What blocks the light, and what does not.
        self.assert_mask_counts(RECIPES["A depth buffer as the mask"], lambda color: (
            self.folder / "depth.raw").write_bytes(struct.pack("<H", depths[color]) * 320 * 180))

    def test_a_ges_timeline(self):
        self.follow(RECIPES["A GES timeline"])
        pixels = self.decode("out.mp4", "video/x-raw,format=RGB")
        self.assertEqual(len(pixels), 30 * 320 * 180 * 3)
        first, last = (Image.frombytes("RGB", (320, 180), frame)
                       for frame in (pixels, pixels[-320 * 180 * 3:]))
        self.assertTrue(is_green(first))
        self.assertFalse(is_green(last))
        self.assertGreater(difference(last, self.show(PLAIN)), 3)

    def test_a_hotkey_for_the_goggles(self):
        script = RECIPES["A hotkey for the goggles"].replace(
            "v4l2src", "videotestsrc is-live=true pattern=solid-color foreground-color=0xff080808 "
            "! video/x-raw,format=RGBx,width=160,height=90").replace("autovideosink", SCREEN)
        program = self.enterContext(subprocess.Popen(
            ["bash", "-c", script], cwd=self.folder, env=self.env, stdin=subprocess.PIPE))

        def wait_for(condition):
            deadline = time.monotonic() + 60
            while time.monotonic() < deadline and program.poll() is None:
                # The newest may be half written.
                if (whole := len(list(self.folder.glob("shown-*"))) - 2) >= 0:
                    with Image.open(self.folder / f"shown-{whole:02}.png") as picture:
                        if condition(picture):
                            return
                time.sleep(0.05)
            self.fail("the picture never came")

        def is_plain(picture):
            return difference(picture, Image.new("RGB", picture.size, "#080808")) < 1

        def sees_in_the_dark(picture):
            return (is_green(picture) and picture.getpixel((50, 45))[1] > 90
                    and picture.getpixel((0, 0)) == (0, 0, 0))

        def stays_bright(picture):
            """The flare of switching on is bright without auto-gain too."""
            bright.append(sees_in_the_dark(picture) and picture.tobytes())
            return bright[-1] and bright[-8:] == bright[-1:] * 8

        bright = []
        wait_for(is_plain)
        for condition in stays_bright, is_plain:
            program.stdin.write(b"\n")
            program.stdin.flush()
            wait_for(condition)
        program.stdin.close()
        self.assertEqual(program.wait(60), 0)

    def test_a_still_mask(self):
        self.assert_mask_counts(RECIPES["A still mask"], lambda color: Image.new(
            "RGB", (33, 17), color).save(self.folder / "mask.png"))

    def test_a_video_mask(self):
        self.assert_mask_counts(RECIPES["A video mask"], lambda color: self.shell(
            f"gst-launch-1.0 videotestsrc pattern={color} num-buffers=5 "
            "! video/x-raw,format=I420,framerate=5/1 ! x264enc ! mp4mux "
            "! filesink location=mask.mp4"))

    def test_all_in_gl(self):
        self.assertTrue(is_green(self.show(RECIPES["All in GL"])))

    def test_a_tube_through_binoculars(self):
        chained = self.show(RECIPES["A tube through binoculars"])
        alone = self.show(re.sub("! nightgoggles.*false", "", RECIPES["A tube through binoculars"]))
        width, height = chained.size
        middle = (width * 3 // 8, height * 3 // 8, width * 5 // 8, height * 5 // 8)
        self.assertLess(difference(chained.crop(middle), alone.crop(middle)), 0.5)
        self.assertLess(max(chained.getpixel((0, 0))), 4)

    def test_a_virtual_camera(self):
        self.assertTrue(is_green(self.show(RECIPES["A virtual camera"])))

    def test_streaming(self):
        with socket.socket(type=socket.SOCK_DGRAM) as receiver:
            receiver.bind(("127.0.0.1", 0))
            receiver.settimeout(10)
            script, count = re.subn(r"host=127\.0\.0\.1 port=\d+",
                                    "host=%s port=%d" % receiver.getsockname(),
                                    RECIPES["Streaming"])
            self.assertEqual(count, 1)
            self.follow(script)
            header = receiver.recv(2048)
        self.assertEqual((header[0] >> 6, header[1] & 0x7f), (2, 96), "RTP version and type")

    def test_noise_and_bitrate(self):
        (self.folder / "docs").symlink_to(DOCS)
        output = self.follow(RECIPES["Noise and bitrate"])
        print(output)
        noisy, calmer, clean = map(int, re.findall(r"(\d+) kbit/s", output))
        self.assertGreater(noisy, calmer)
        self.assertGreater(noisy, 10 * clean)

    def test_no_recipe_is_left_out(self):
        for title in RECIPES:
            self.assertIn("test_" + re.sub(r"\W+", "_", title.lower()), dir(self))

    def test_pipelines_in_the_elements_comments(self):
        comments = [comment for file in ROOT.glob("gst/**/*.c") for comment in re.findall(
            r"^ \* SECTION:element-(\w+)(.*?)\*/", file.read_text("utf-8"), re.M | re.S)]
        self.assertEqual(len(comments), 9)
        for element, comment in comments:
            with self.subTest(element):
                script = re.sub(r"^ \* ?", "", comment, flags=re.M).split("```")[1]
                self.assertIn(f"! {element} ", script)
                self.follow(re.sub(r"testsrc", "testsrc num-buffers=2", script), {
                    "autovideosink": "fakevideosink", "glimagesink": "gldownload ! fakesink"})

    def test_pipelines_on_the_opengl_page(self):
        (_, plain), (_, hdr) = code_blocks("opengl.md", "sh")
        self.assertTrue(is_green(self.show(plain)))
        self.assertEqual(self.show(hdr).getpixel((0, 0)), (0, 0, 0))

    def test_pipelines_on_other_pages(self):
        plain = self.show("gst-launch-1.0 videotestsrc ! autovideosink")
        for page in "nightvision", "nightgoggles", "godrays", "animation", "presets", "auto":
            scripts = "".join(script for _, script in code_blocks(f"{page}.md", "sh"))
            first, *others = scripts.replace("\\\n", "").splitlines()
            with self.subTest(page):
                picture = self.show(re.sub(r"pattern=\w+", "", first))
                self.assertGreater(difference(picture, plain), 1)
                for script in first, *others:
                    (self.follow if "fakesink" in script else self.show)(script)


if __name__ == "__main__":
    unittest.main()
