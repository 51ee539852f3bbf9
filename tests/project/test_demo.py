# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later
"""The demo on a user's own files. test_install.py runs it from a fresh clone."""

import sys
import unittest

from PIL import Image

from common import DOCS, FOREST, ProjectTest, difference, is_green

ORIENTATION, QUARTER_TURN = 0x112, 6


class Demo(ProjectTest):
    def demo(self, arguments, status=0):
        return self.shell(f"'{sys.executable}' '{DOCS}/examples/demo.py' {arguments}", status)

    def result(self, name):
        return self.enterContext(Image.open(self.folder / "demo-output" / name))

    def test_a_phone_picture_comes_out_upright_on_cpu_and_gl(self):
        exif = Image.Exif()
        exif[ORIENTATION] = QUARTER_TURN
        with Image.open(FOREST) as photo:
            photo.resize((321, 181)).save(self.folder / "my é.JPG", exif=exif)
        self.demo("'my é.JPG'")
        self.demo("'my é.JPG' --gl")
        for effect in "nightvision", "nightgoggles", "godrays":
            on_cpu = self.result(f"my é-{effect}.png")
            self.assertEqual(on_cpu.size, (181, 321))
            self.assertLess(difference(on_cpu, self.result(f"my é-gl{effect}.png")), 2)

    def test_a_preset_picks_its_effect(self):
        output = self.demo(f"'{FOREST}' --preset power-on")
        self.assertEqual(output.count("wrote"), 1)
        self.assertTrue(is_green(self.result("rays-forest-nightgoggles-power-on.png")))

    def test_a_video_keeps_its_frames_and_sound(self):
        self.make_clip("a clip!.mp4")
        self.demo("'a clip!.mp4' --output out")
        self.demo("'a clip!.mp4' --output out --gl --effect godrays")
        for effect in "nightvision", "nightgoggles", "godrays", "glgodrays":
            self.assert_whole_clip(f"out/a clip!-{effect}.mp4")

    def test_a_phones_clip_comes_out_upright_in_hdr_with_its_sound(self):
        self.make_clip("in.mov", hdr=True)
        upright = self.first_frame("in.mov", (320, 180)).transpose(Image.Transpose.ROTATE_270)
        self.mark_as_portrait("in.mov")
        frames = []
        for option, effect in ("", "godrays"), ("--gl", "glgodrays"):
            self.demo(f"in.mov --effect godrays {option}")
            result = f"demo-output/in-{effect}.mp4"
            self.assert_whole_clip(result)
            self.assert_is_hlg(result)
            self.assertNotIn("rotate", self.shell(
                f"gst-launch-1.0 -t filesrc location={result} ! qtdemux ! video/x-h265 "
                "! fakesink").replace("rotate-0", ""))
            frames.append(self.first_frame(result, (180, 320)))
            self.assertLess(difference(frames[-1], upright),
                            difference(frames[-1], upright.rotate(180)) / 2)
        self.assertLess(difference(*frames), 3)

    def test_a_silent_video(self):
        self.make_clip("in.mp4", sound=False)
        self.demo("in.mp4 --effect nightvision")
        pixels = self.decode("demo-output/in-nightvision.mp4", "video/x-raw,format=RGB")
        self.assertTrue(is_green(Image.frombytes("RGB", (320, 30 * 180), pixels)))

    def test_a_video_with_subtitles(self):
        self.make_clip("in.mp4", sound=False)
        self.add_subtitles("in.mp4", "in.mkv")
        self.demo("in.mkv --effect nightvision")
        self.assertEqual(len(self.frames("demo-output/in-nightvision.mp4", (320, 180))), 30)

    def test_an_animated_gif_gives_its_first_frame_and_says_so(self):
        with Image.open(FOREST) as photo:
            frames = [photo.resize((320, 180)).rotate(turn) for turn in (0, 180)]
        frames[0].save(self.folder / "still.gif")
        frames[0].save(self.folder / "moving.gif", save_all=True, append_images=frames[1:])
        self.assertNotIn("first frame", self.demo("still.gif --effect nightvision"))
        self.assertIn("first frame", self.demo("moving.gif --effect nightvision"))
        self.assertEqual(difference(self.result("still-nightvision.png"),
                                    self.result("moving-nightvision.png")), 0)

    def test_each_failure_is_one_line_with_its_cause(self):
        self.env["LC_ALL"] = "C.UTF-8"
        (self.folder / "notes.txt").write_text("Not a picture at all.\n")
        (self.folder / "empty.mp4").touch()
        (self.folder / "cut.jpg").write_bytes(FOREST.read_bytes()[:100])
        self.shell("gst-launch-1.0 audiotestsrc num-buffers=9 ! wavenc ! filesink location=a.wav")
        for arguments, cause in {
            "absent.png": "absent.png: No such file",
            ".": "Is a directory",
            "notes.txt": "notes.txt: ",
            "empty.mp4": "empty.mp4: .*no data",
            "cut.jpg": "cut.jpg: .*JPEG",
            "a.wav": "a.wav: no picture or video",
            "--preset gen2": 'no preset "gen2"; choose from .*gen3',
            "--camera absent": "device 'absent'",
            "--output notes.txt": "notes.txt: File exists",
        }.items():
            with self.subTest(arguments):
                self.assertRegex(self.demo(arguments, 1), rf"\Ademo: .*{cause}.*\n\Z")
        self.assertEqual(list(self.folder.glob("demo-output/*")), [])


if __name__ == "__main__":
    unittest.main()
