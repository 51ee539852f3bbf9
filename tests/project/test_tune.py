# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later
"""The logic of the tuning window, with no display. test_tune_window.py clicks in it."""

import os
import sys
import tempfile
import time
import unittest
from unittest import mock

from PIL import Image

from common import DOCS, FOREST, ProjectTest, difference, is_green

DATA = tempfile.TemporaryDirectory(prefix="lightfx-")
os.environ["XDG_DATA_HOME"] = DATA.name
sys.path.insert(0, str(DOCS / "examples"))
from tuner import Failure  # noqa: E402
from tuner.look import EFFECTS, Look  # noqa: E402
from tuner.media import Rendering, Source, save_picture  # noqa: E402
from tuner.player import Player  # noqa: E402

from gi.repository import Gst  # noqa: E402

Gst.init(None)
unittest.addModuleCleanup(DATA.cleanup)


def look_of(effect, preset):
    look = Look(effect)
    look.choose_preset(preset)
    return look


def pixels(sample):
    return sample.get_buffer().extract_dup(0, sample.get_buffer().get_size())


class TuneTest(ProjectTest):
    def until(self, condition, step=lambda: None):
        deadline = time.monotonic() + 120
        while not condition():
            self.assertLess(time.monotonic(), deadline, "it never happened")
            step()
            time.sleep(0.005)


class Lines(TuneTest):
    def test_every_property_of_a_look_is_there_with_the_main_ones_first(self):
        others = {"keyframes", "preset", "post-messages"}
        for effect, main in EFFECTS.items():
            look = Look(effect)
            own = {spec.name for spec in look.plain.list_properties()
                   if spec.owner_type == look.plain.__gtype__ and "current-" not in spec.name}
            self.assertEqual(set(look.specs), own - others)
            self.assertEqual(list(look.specs)[:len(main.split())], main.split())

    def test_a_preset_is_its_name_alone(self):
        for effect in EFFECTS:
            self.assertEqual(Look(effect).description(), effect)
            for preset in Look(effect).presets():
                self.assertEqual(look_of(effect, preset).description(), f"{effect} preset={preset}")

    def test_only_what_differs_is_written(self):
        look = look_of("nightvision", "clean")
        look.set("gain", "2", 0)
        look.set("scanlines", "0", 0)
        self.assertEqual(look.description(), "nightvision preset=clean gain=2")
        self.assertEqual([name for name in look.specs if look.is_changed(name)], ["gain"])
        for name in look.specs.keys() - {"gain", "scanlines"}:
            look.set(name, look.defaults[name], 0)
        self.assertEqual(look.description(), "nightvision gain=2 scanlines=0")

    def test_keys_come_and_go(self):
        look = Look("nightvision")
        look.toggle_key("gain", "2", 500)
        self.assertEqual(look.description(), "nightvision gain=2")
        look.set("gain", "3", 33)
        self.assertEqual(look.description(), 'nightvision keyframes="gain 0.033:3 0.5:2"')
        look.toggle_key("gain", "2", 500)
        look.toggle_key("gain", "3", 33)
        self.assertEqual((look.description(), look.keys("gain")), ("nightvision gain=3", {}))

    def test_a_light_placed_later_is_a_new_value_then(self):
        look = Look("godrays")
        look.place_light((0.1, 0.2), (0.7, 0.8), 2000)
        look.place_light((0.3, 0.4), (0.1, 0.2), 2000)
        self.assertEqual(look.description(), 'godrays light-mode=follow '
                         'keyframes="light-x hold 0:0.7 2:0.3; light-y hold 0:0.8 2:0.4"')

    def test_a_saved_preset_is_the_whole_look(self):
        look = look_of("nightgoggles", "power-on")
        look.set("glow-color", "0xff102030", 0)
        look.set("gain", "3", 2000)
        wanted = look.settings()
        look.save("mine")
        self.assertEqual(look.description(), "nightgoggles preset=mine")
        self.assertEqual(look_of("nightgoggles", "mine").settings(), wanted)

    def test_bad_input_changes_nothing(self):
        look = Look("godrays")
        for action, cause in ((lambda: look.set("mask-location", __file__, 0), "mask-location"),
                              (lambda: look.choose_preset("gen3"), 'no preset "gen3"'),
                              (lambda: look.save("a,b"), "letters and digits")):
            self.assertRaisesRegex(Failure, cause, action)
        self.assertEqual(look.description(), "godrays")


class Playing(TuneTest):
    def open(self, look, name):
        player = Player(look)
        self.addCleanup(player.close)
        player.open(Source(self.folder / name))
        return player

    def test_the_line_gives_each_frame_that_is_played(self):
        self.shell("gst-launch-1.0 videotestsrc pattern=ball num-buffers=8 ! video/x-raw,width=96,"
                   "height=64,framerate=20/1,format=I420 ! x264enc ! mp4mux ! filesink location=in")
        mask = self.folder / "it's \"a\" $mäsk\\ !.png"
        Image.linear_gradient("L").save(mask)
        rays, tube = look_of("godrays", "sunset"), look_of("nightvision", "gen1")
        rays.set("mask-location", str(mask), 0)
        rays.toggle_key("color", "0xff0000ff", 0)
        rays.set("color", "0xffff0000", 300)
        tube.set("auto-gain", "false", 0)
        rekeyed, stilled = look_of("nightgoggles", "power-on"), look_of("nightgoggles", "power-on")
        rekeyed.set("lens-radius", "0.3", 100)
        stilled.changes = {name: stilled.defaults[name] for name in stilled.specs
                           if stilled.keys(name)} | {"saturation": "0"}
        for look in rays, tube, rekeyed, stilled, look_of("nightgoggles", "power-off"):
            with self.subTest(look.description()):
                self.shell(f"gst-launch-1.0 filesrc location=in ! decodebin ! {look.description()} "
                           "! filesink location=expected")
                player, played = self.open(look, "in"), []
                self.until(lambda: player.has_ended, lambda: (
                    player.step() and not player.has_ended and played.append(player.result)))
                self.assertEqual(len(played), 8)
                self.assertTrue(b"".join(map(pixels, played))
                                == (self.folder / "expected").read_bytes())

    def test_a_change_shows_on_the_frame_that_was_sought(self):
        self.make_clip("in.mp4", sound=False)
        player = self.open(Look("nightgoggles"), "in.mp4")
        player.play(False)
        for wanted, found in (510, 500), (9000, 966), (100, 100):
            player.seek(wanted)
            self.until(lambda: not player.is_seeking, player.step)
            self.assertAlmostEqual(player.time, found, delta=1)
        self.assertTrue(pixels(player.result) != pixels(player.frame))
        player.look.set("mix", "0", player.time)
        player.apply()
        self.until(lambda: pixels(player.result) == pixels(player.frame), player.step)
        self.assertAlmostEqual(player.time, 100, delta=1)

    def test_a_picture_plays_for_ten_seconds(self):
        Image.new("RGB", (33, 17), "grey").save(self.folder / "in.png")
        player = self.open(Look("godrays"), "in.png")
        player.seek(9800)
        self.until(lambda: not player.is_seeking, player.step)
        self.assertEqual((player.time, player.is_playing), (9800, False))
        player.play(True)
        self.until(lambda: player.has_ended, player.step)
        self.assertEqual(player.time, 9966)

    def test_a_camera_plays_with_no_timeline(self):
        def open_stand_in(source):
            source.pipeline = Gst.parse_launch(
                "videotestsrc is-live=true ! video/x-raw,format=YUY2,width=64,height=48 "
                "! decodebin ! appsink name=out")
            source.sink = source.pipeline.get_by_name("out")

        with mock.patch.object(Source, "_open_camera", open_stand_in):
            player = self.open(Look("nightvision"), "/dev/null")
        self.until(lambda: player.result and player.result.get_buffer().pts > Gst.SECOND / 5,
                   player.step)
        self.assertEqual((player.time, player.is_playing), (0, True))
        self.assertTrue(pixels(player.result) != pixels(player.frame))

    def test_what_cannot_be_played_names_the_file(self):
        (self.folder / "notes.txt").write_text("Not a picture at all.\n")
        (self.folder / "cut.jpg").write_bytes(FOREST.read_bytes()[:100])
        self.shell("gst-launch-1.0 audiotestsrc num-buffers=9 ! wavenc ! filesink location=a.wav")
        for name in "absent.mp4", "notes.txt", "cut.jpg", "a.wav", "/dev/null":
            path = self.folder / name
            self.assertRaisesRegex(Failure, f"^{path.name}: .", Source, path)


class Files(TuneTest):
    def source(self, name):
        source = Source(self.folder / name)
        source.close()
        return source

    def render(self, name, result):
        rendering = Rendering(self.source(name), Look("nightvision"), self.folder / result)
        self.addCleanup(rendering.cancel)
        self.until(rendering.finish_if_done)
        self.assertGreater(rendering.progress(), 0.4)

    def test_a_phones_clip_comes_out_upright_in_hdr_with_its_sound(self):
        self.make_clip("my #1 50%.mov", hdr=True)
        self.mark_as_portrait("my #1 50%.mov")
        self.render("my #1 50%.mov", "out #1.mp4")
        self.assert_whole_clip("out #1.mp4")
        self.assert_is_hlg("out #1.mp4")
        self.assertTrue(is_green(self.first_frame("out #1.mp4", (180, 320))))

    def test_a_silent_clip_with_subtitles(self):
        self.make_clip("in.mp4", sound=False)
        self.add_subtitles("in.mp4", "in.mkv")
        self.render("in.mkv", "out.mp4")
        self.assertEqual(len(self.frames("out.mp4", (320, 180))), 30)
        self.assertTrue(b" crf=21.0 " in (self.folder / "out.mp4").read_bytes(), "x264's own note")

    def test_a_low_frame_rate_with_sound(self):
        self.make_clip("in.mp4", n_frames=20, rate=2)
        self.render("in.mp4", "out.mp4")
        self.assertEqual(len(self.frames("out.mp4", (320, 180))), 20)

    def test_a_cancelled_rendering_leaves_the_old_file(self):
        self.make_clip("in.mp4", sound=False)
        (self.folder / "out.mp4").write_text("old")
        rendering = Rendering(self.source("in.mp4"), Look("godrays"), self.folder / "out.mp4")
        self.until(rendering.progress)
        rendering.cancel()
        self.assertEqual([file.read_text() for file in self.folder.glob("out*")], ["old"])

    def test_a_picture_is_saved_at_its_own_size(self):
        with Image.open(FOREST) as photo:
            wide = photo.resize((2001, 51))
        wide.save(self.folder / "wide.png")
        save_picture(self.source("wide.png"), Look("nightvision"), 0, self.folder / "out.png")
        with Image.open(self.folder / "out.png") as result:
            self.assertEqual(result.size, wide.size)
            self.assertGreater(difference(result, wide), 10)


if __name__ == "__main__":
    unittest.main()
