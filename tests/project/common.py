# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later
"""What the tests of the project as a whole share."""

import os
import re
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

from PIL import Image, ImageChops, ImageStat

ROOT = Path(__file__).resolve().parents[2]
DOCS = ROOT / "docs"
FOREST = DOCS / "photos" / "rays-forest.jpg"


def code_blocks(page, language):
    """A page's blocks in one language, as pairs of the heading above and the text."""
    text = (DOCS / page).read_text("utf-8")
    return [(section.partition("\n")[0], block)
            for section in re.split(r"^## ", text, flags=re.M)
            for block in re.findall(rf"^```{language}\n(.*?)^```", section, re.M | re.S)]


def difference(a, b):
    """The mean difference of two pictures, in 8-bit levels."""
    return sum(ImageStat.Stat(ImageChops.difference(a.convert("RGB"), b.convert("RGB"))).mean) / 3


def is_green(picture):
    red, green, blue = ImageStat.Stat(picture.convert("RGB")).mean
    return green > 1.2 * max(red, blue)


class ProjectTest(unittest.TestCase):
    """Gives each test an empty folder, and an environment of its own to change."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="lightfx-")))
        self.env = {name: value for name, value in os.environ.items()
                    if name not in ("DISPLAY", "WAYLAND_DISPLAY", "MALLOC_PERTURB_")}

    def shell(self, script, status=0):
        done = subprocess.run(["bash", "-ec", script], cwd=self.folder, env=self.env, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=300)
        self.assertEqual(done.returncode, status, f"{script}\n{done.stdout}")
        return done.stdout

    def make_clip(self, name, n_frames=30, sound=True, hdr=False, rate=30):
        """The forest at 320x180, as H.264 or as H.265 in 10-bit HLG."""
        encoder = ("I420_10LE,colorimetry=bt2100-hlg ! x265enc speed-preset=ultrafast "
                   "option-string=log-level=error ! h265parse" if hdr
                   else "I420 ! x264enc speed-preset=veryfast")
        self.shell(
            f"gst-launch-1.0 -q filesrc location='{FOREST}' ! jpegdec ! videoconvertscale "
            "! video/x-raw,format=RGB,width=320,height=180 ! videoconvert "
            f"! imagefreeze num-buffers={n_frames} ! video/x-raw,framerate={rate}/1,"
            f"format={encoder} ! mp4mux name=mux ! filesink location='{name}'"
            + sound * f" audiotestsrc num-buffers={n_frames} samplesperbuffer={48000 // rate} "
            "! audio/x-raw,rate=48000 ! avenc_aac ! queue max-size-time=0 max-size-buffers=0 "
            "! mux.")

    def add_subtitles(self, name, result):
        """Copies a silent clip into a Matroska file, with the wide line of in.srt."""
        (self.folder / "in.srt").write_text("1\n00:00:00,000 --> 00:00:02,000\n" + "W" * 24 + "\n")
        self.shell(f"gst-launch-1.0 filesrc location='{name}' ! qtdemux ! h264parse ! matroskamux "
                   f"name=mux ! filesink location='{result}' filesrc location=in.srt ! subparse "
                   "! capssetter caps=text/x-raw,format=utf8 ! mux.")

    def mark_as_portrait(self, name):
        """Sets the matrix of the clip's video track to a quarter turn right, as phones do."""
        one = 0x10000
        size = struct.pack(">2i", 320 * one, 180 * one)
        level = struct.pack(">9i", one, 0, 0, 0, one, 0, 0, 0, 1 << 30) + size
        turned = struct.pack(">9i", 0, one, 0, -one, 0, 0, 180 * one, 0, 1 << 30) + size
        data = (self.folder / name).read_bytes()
        self.assertEqual(data.count(level), 1)
        (self.folder / name).write_bytes(data.replace(level, turned))

    def video_caps(self, name):
        return self.shell(f"gst-launch-1.0 -v filesrc location='{name}' ! qtdemux "
                          f"! {self.decoder_of(name)} ! fakesink | grep 'fakesink.*caps ='")

    def decoder_of(self, name):
        is_hevc = b"hvcC" in (self.folder / name).read_bytes()
        return "h265parse ! avdec_h265" if is_hevc else "avdec_h264"

    def first_frame(self, name, size):
        self.assertIn("width=(int)%d, height=(int)%d" % size, self.video_caps(name))
        return Image.frombytes("RGBX", size, self.decode(name, "video/x-raw,format=RGBx"))

    def frames(self, name, size):
        pixels, length = self.decode(name, "video/x-raw,format=RGBx"), 4 * size[0] * size[1]
        return [Image.frombytes("RGBX", size, pixels[start:start + length])
                for start in range(0, len(pixels), length)]

    def assert_is_hlg(self, name):
        self.assertRegex(self.video_caps(name), "I420_10LE.*bt2100-hlg")

    def decode(self, name, caps):
        """The bytes of a file's video or sound, converted to caps."""
        # decodebin now and then hangs on a short file when one of its pads is left unlinked.
        decoder = (f"{self.decoder_of(name)} ! videoconvert" if "video" in caps
                   else "avdec_aac ! audioconvert")
        self.shell(f"gst-launch-1.0 -q filesrc location='{name}' ! qtdemux ! {decoder} "
                   f"! {caps} ! filesink location=decoded")
        return (self.folder / "decoded").read_bytes()

    def assert_whole_clip(self, name):
        """Checks that all of make_clip's default frames and sound are there."""
        self.assertEqual(len(self.decode(name, "video/x-raw,format=RGB")), 30 * 320 * 180 * 3)
        sound = memoryview(self.decode(name, "audio/x-raw,format=S16LE,channels=1")).cast("h")
        self.assertAlmostEqual(len(sound), 48000, delta=4096)
        self.assertGreater(max(sound), 20000)
