# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later
"""Clicks and types in the tuning window, on an X server of its own, and looks at the screen."""

import atexit
import os
import re
import subprocess
import sys
import tempfile
import time
import unittest

from PIL import Image, ImageGrab

from common import DOCS, ProjectTest, difference, is_green

# GTK opens its display when it is imported.
SERVER = subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset",
                           "-screen", "0", "1280x680x24"], stdout=subprocess.PIPE, text=True)
DISPLAY = ":" + SERVER.stdout.readline().strip()
HOME = tempfile.TemporaryDirectory(prefix="lightfx-")
os.environ.update(DISPLAY=DISPLAY, GDK_BACKEND="x11", NO_AT_BRIDGE="1", GSETTINGS_BACKEND="memory",
                  GIO_USE_VFS="local", XDG_DATA_HOME=HOME.name, XDG_CONFIG_HOME=HOME.name)
unittest.addModuleCleanup(HOME.cleanup)
sys.path.insert(0, str(DOCS / "examples"))
from tuner.window import Window  # noqa: E402

from gi.repository import Gdk, GLib, Gst, Gtk  # noqa: E402

Gst.init(None)
Gtk.Settings.get_default().set_properties(gtk_enable_animations=False, gtk_double_click_time=0)
# Not with the module's cleanups: GTK ends the process when its server goes.
atexit.register(SERVER.terminate)


class Tuning(ProjectTest):
    def setUp(self):
        super().setUp()
        self.env["DISPLAY"] = DISPLAY
        self.addCleanup(self.xdotool, "mouseup", 1)
        self.errors = []
        self.addCleanup(setattr, sys, "excepthook", sys.excepthook)
        sys.excepthook = lambda *error: self.errors.append(error[1]) or sys.__excepthook__(*error)
        self.addCleanup(lambda: self.assertEqual(self.errors, [], "raised in a handler"))

    def start(self, effect="godrays", **clip):
        self.make_clip("in.mp4", **clip)
        self.window = Window(effect)
        self.addCleanup(self.window.widget.destroy)
        self.player = self.window.player
        self.window.open(self.folder / "in.mp4")
        self.wait_for("the end of the clip", lambda: self.player.has_ended)
        self.wait_for("a picture", lambda: self.window.screen.area[2] > 1)
        return self.window

    def wait_for(self, what, condition):
        deadline = time.monotonic() + 120
        while True:
            pause = time.monotonic() + 0.05
            while time.monotonic() < pause:
                GLib.MainContext.default().iteration(False) or time.sleep(0.002)
            if condition():
                return
            if time.monotonic() > deadline:
                path = f"{os.environ['BUILD_ROOT']}/{self.id()}.png"
                ImageGrab.grab(xdisplay=DISPLAY).save(path)
                self.fail(f"never saw {what}; the screen is in {path}")

    def wait_for_line(self, pattern):
        self.wait_for(pattern, lambda: re.fullmatch(
            pattern, self.window.line.get_text()))

    def xdotool(self, *words):
        subprocess.run(["xdotool", *map(str, words)], check=True, timeout=120)
        Gdk.Display.get_default().sync()
        self.wait_for("the events", lambda: not Gdk.events_pending())

    def origin(self, widget):
        top = widget.get_toplevel()
        self.wait_for("a layout", lambda: widget.get_mapped() and widget.get_allocated_width() > 1)
        return [a + b for a, b in zip(top.get_window().get_origin()[1:],
                                      widget.translate_coordinates(top, 0, 0))]

    def point(self, widget, x=0.5):
        left, top = self.origin(widget)
        self.xdotool("mousemove", round(left + x * widget.get_allocated_width()),
                     top + widget.get_allocated_height() // 2)

    def click(self, widget, x=0.5):
        self.point(widget, x)
        self.xdotool("click", 1)

    def type_in(self, entry, text):
        self.click(entry)
        self.xdotool("key", "ctrl+a", "type", "--", text)
        self.xdotool("key", "Return")
        self.xdotool("mousemove", 1, 1)  # Or a tooltip would come to cover the picture.

    def picture_box(self):
        (left, top), (x, y, width, height) = (self.origin(self.window.screen.widget),
                                              self.window.screen.area)
        return left + x, top + y, left + x + width, top + y + height

    def picture(self):
        return ImageGrab.grab(self.picture_box(), xdisplay=DISPLAY)

    def launch(self, description):
        """The clip's last frame from gst-launch-1.0, at the size of picture()."""
        width, height = size = self.picture().size
        self.shell(f"gst-launch-1.0 filesrc location=in.mp4 ! qtdemux ! avdec_h264 ! {description} "
                   "! videoconvertscale method=bilinear2 add-borders=false ! video/x-raw,"
                   f"format=RGBA,width={width},height={height} ! multifilesink location=last")
        return Image.frombytes("RGBA", size, (self.folder / "last").read_bytes())

    def scrub(self, x):
        self.click(self.window.timeline, x)
        self.wait_for("the frame", lambda: not self.player.is_seeking
                      and abs(self.player.time / 1000 - x) < 0.15)

    def answer_dialog(self, button, path):
        """Clicks a button that opens a file chooser, whose own loop then runs the typing."""
        def answer():
            dialog = Gtk.grab_get_current()
            if not (isinstance(dialog, Gtk.FileChooserDialog) and dialog.get_mapped()):
                return True
            (_, left, top), (width, height) = dialog.get_window().get_origin(), dialog.get_size()
            self.xdotool("mousemove", left + width // 2, top + height // 2)
            self.xdotool("key", "ctrl+l", "ctrl+a", "type", path)
            GLib.timeout_add(500, confirm, dialog)

        def confirm(dialog):
            if Gtk.grab_get_current() is dialog:
                subprocess.run(["xdotool", "key", "Return"], check=True)
                return True

        GLib.timeout_add(100, answer)
        self.click(button)

    def test_the_copied_line_gives_the_picture_on_screen(self):
        window = self.start(sound=False)
        self.scrub(0.5)
        left, top, right, bottom = self.picture_box()
        self.xdotool("mousemove", (left + right) // 2, (top + bottom) // 2, "mousedown", 1)
        self.xdotool("mousemove", left + (right - left) // 5, top + (bottom - top) // 4,
                     "mouseup", 1)
        self.wait_for_line(r'godrays preset=auto light-mode=follow keyframes="'
                           r'light-x hold 0:\S+ 0.\d+:0.(2|199); light-y hold 0:\S+ 0.\d+:0.2.*')
        self.wait_for("the light there", lambda: abs(self.player.light()[0] - 0.2) < 0.01)
        slider, entry = window.rows["intensity"].control.get_children()
        self.click(window.rows["intensity"].key)
        self.scrub(0.8)
        self.type_in(entry, "3")
        self.wait_for_line(r'.*keyframes=".*intensity 0.\d+:1 0.\d+:3.*')
        self.click(window.rows["streaks"].control.get_children()[0], 0.3)
        self.wait_for_line(r".* streaks=0.\d+ .*")

        self.click(window.rewind)
        self.wait_for("the start", lambda: self.player.time == 0)
        self.assertEqual(entry.get_text(), "1")
        self.click(window.play)
        self.wait_for("the end", lambda: self.player.has_ended)
        self.click(window.copy)
        line = Gtk.Clipboard.get(Gdk.SELECTION_CLIPBOARD).wait_for_text()
        expected = self.launch(line)
        self.assertGreater(difference(expected, self.launch("godrays preset=auto")), 6)
        # The light's ring is all that differs.
        self.wait_for("the line's picture", lambda: difference(self.picture(), expected) < 0.1)

    def test_a_change_shows_while_paused_and_can_be_undone(self):
        window = self.start("nightvision", sound=False)
        plain, row = self.launch("identity"), window.rows["mix"]

        def is_plain():
            return difference(self.picture(), plain) == 0

        self.wait_for("night vision", lambda: is_green(self.picture()))
        self.point(window.plain)
        self.xdotool("mousedown", 1)
        self.wait_for("the original", is_plain)
        self.xdotool("mouseup", 1)
        self.wait_for("night vision again", lambda: is_green(self.picture()))
        self.type_in(row.control.get_children()[1], "-5")
        self.wait_for_line("nightvision preset=auto mix=0")
        self.wait_for("no effect", is_plain)
        self.assertIn("<b>", row.label.get_label())
        self.click(row.reset)
        self.wait_for_line("nightvision preset=auto")
        self.wait_for("night vision once more", lambda: is_green(self.picture()))
        self.assertNotIn("<b>", row.label.get_label())

    def test_effects_presets_and_saving_one(self):
        window = self.start(sound=False)
        for menu, line in ((window.effects, "nightvision preset=auto"),
                           (window.presets, r"nightvision preset=(?!auto)\S+")):
            self.point(menu)
            self.xdotool("click", 5)
            self.wait_for_line(line)
        self.type_in(window.search, "auto-gain")
        self.wait_for("fewer rows", lambda: not window.rows["color"].widget.get_visible())
        self.click(window.rows["auto-gain"].control)
        self.wait_for_line(r"nightvision preset=\S+ auto-gain=false")
        expected = self.launch(window.line.get_text())
        self.click(window.save)
        self.type_in(window.preset_name, "porch")
        self.wait_for_line("nightvision preset=porch")
        self.assertEqual(difference(self.launch("nightvision preset=porch"), expected), 0)

    def test_a_bad_file_gets_a_message_and_the_good_one_renders_with_its_sound(self):
        window = self.start("nightvision")
        (self.folder / "notes.txt").write_text("Not a picture at all.\n")
        self.answer_dialog(window.open_button, self.folder / "notes.txt")
        self.wait_for("a message", lambda: window.notice.get_mapped())
        self.assertRegex(window.message.get_text(), "^notes.txt: .")
        self.answer_dialog(window.render, self.folder / "out.mp4")
        self.wait_for("the result", lambda: window.message.get_text().startswith("Wrote"))
        self.assert_whole_clip("out.mp4")
        self.assertTrue(is_green(self.first_frame("out.mp4", (320, 180))))

    def test_the_demo_opens_it_on_a_photograph(self):
        demo = self.enterContext(subprocess.Popen(
            [sys.executable, DOCS / "examples" / "demo.py", "--tune", "--preset", "gen3"],
            cwd=self.folder, env=self.env))
        self.addCleanup(demo.kill)
        self.wait_for("night vision", lambda: is_green(
            ImageGrab.grab((200, 200, 600, 400), xdisplay=DISPLAY)))
        self.shell("xdotool search --onlyvisible --name '^lightfx$'")
        demo.terminate()
        self.assertEqual(demo.wait(120), 0)


if __name__ == "__main__":
    unittest.main()
