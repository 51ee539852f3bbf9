#!/usr/bin/python3
# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later
"""A window to tune a look in, on a video, a picture or a camera."""

import argparse
import signal
import sys
from pathlib import Path

from tuner import Failure
from tuner.look import EFFECTS
from tuner.window import Window

from gi.repository import GLib, Gst, Gtk  # in the versions that tuner has asked for

PHOTOS = Path(__file__).resolve().parent.parent / "photos"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path,
                        help="or a camera, such as /dev/video0 (default: a bundled photograph)")
    parser.add_argument("--effect", choices=EFFECTS, default="godrays", help="to start with")
    parser.add_argument("--preset", default="auto", help="to start with")
    options = parser.parse_args()
    if not Gtk.init_check(None)[0]:
        sys.exit("tune: there is no display to open a window on")
    Gst.init(None)
    try:
        window = Window(options.effect)
    except Failure as failure:
        sys.exit(f"tune: {failure}")
    photo = "rays-forest.jpg" if options.effect == "godrays" else "night-bridge-lamps.jpg"
    window.open(options.file or PHOTOS / photo)
    if not window.presets.set_active_id(options.preset):
        window.choose_preset(options.preset)  # which says what is wrong
    window.widget.connect("destroy", Gtk.main_quit)
    for number in signal.SIGINT, signal.SIGTERM:
        GLib.unix_signal_add(GLib.PRIORITY_HIGH, number, window.widget.destroy)
    Gtk.main()


if __name__ == "__main__":
    main()
