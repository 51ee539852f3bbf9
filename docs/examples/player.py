#!/usr/bin/python3
# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later
"""Plays a file through an effect.

usage: player.py FILE ["godrays @preset=sunset"]
"""

import signal
import sys

import gi

gi.require_version("Gst", "1.0")
from gi.repository import GLib, Gst  # noqa: E402


def play(path: str, effect: str = "nightvision") -> None:
    player = Gst.ElementFactory.make("playbin")
    player.props.uri = Gst.filename_to_uri(path)
    player.props.video_filter = Gst.parse_launch(effect)
    player.set_state(Gst.State.PLAYING)
    message = player.get_bus().timed_pop_filtered(
        Gst.CLOCK_TIME_NONE, Gst.MessageType.EOS | Gst.MessageType.ERROR)
    player.set_state(Gst.State.NULL)
    if message.type == Gst.MessageType.ERROR:
        raise message.parse_error().gerror


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's handler would wait for the end.
    Gst.init(None)
    try:
        play(*sys.argv[1:])
    except GLib.Error as error:
        sys.exit(error.message)
