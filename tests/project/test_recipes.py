# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later
"""Runs the manual's pipelines as they are written, with files in place of devices."""

import re
import socket
import unittest

from PIL import Image

from common import DOCS, ProjectTest, code_blocks, difference, is_green

SCREEN = "videoconvert ! video/x-raw,format=RGB ! pngenc ! multifilesink location=shown-%02d.png"
STAND_INS = {
    "v4l2src": "filesrc location=in.mp4",
    "videotestsrc": "videotestsrc num-buffers=30",
    "v4l2sink device=/dev/video10": SCREEN,
    "autovideosink": SCREEN,
    "glimagesink": "gldownload ! " + SCREEN,
}
RECIPES = dict(code_blocks("recipes.md", "sh"))


class Recipes(ProjectTest):
    def setUp(self):
        super().setUp()
        self.make_clip("in.mp4", sound=False)

    def follow(self, script):
        for device, stand_in in STAND_INS.items():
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
        unlit = self.show("gst-launch-1.0 v4l2src ! decodebin ! autovideosink")
        save_mask("white")
        self.assertLess(difference(self.show(recipe), unlit), 0.5)
        save_mask("black")
        self.assertGreater(difference(self.show(recipe), unlit), 3)

    def test_camera_to_window(self):
        self.assertTrue(is_green(self.show(RECIPES["Camera to window"])))

    def test_file_to_file_with_sound(self):
        self.make_clip("in.mp4")
        self.follow(RECIPES["File to file, with sound"])
        self.assert_whole_clip("out.mp4")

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

    def test_pipelines_on_other_pages(self):
        plain = self.show("gst-launch-1.0 videotestsrc ! autovideosink")
        for page in "nightvision", "nightgoggles", "godrays", "animation", "presets":
            [(_, script)] = code_blocks(f"{page}.md", "sh")
            with self.subTest(page):
                picture = self.show(re.sub(r"pattern=\w+", "", script))
                self.assertGreater(difference(picture, plain), 1)
                self.show(script)


if __name__ == "__main__":
    unittest.main()
