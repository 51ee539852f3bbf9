#!/usr/bin/python3
# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later
"""usage: player.py FILE ["autogodrays preset=sunset"]"""

import signal
import sys

import gi

gi.require_version("Gst", "1.0")
from gi.repository import GLib, Gst  # noqa: E402

if len(sys.argv) not in (2, 3):
    sys.exit(__doc__)
signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's handler would wait for the end.
Gst.init(None)
player = Gst.ElementFactory.make("playbin")
player.props.uri = Gst.filename_to_uri(sys.argv[1])
try:
    player.props.video_filter = Gst.parse_launch((sys.argv + ["autonightvision"])[2])
except GLib.Error as error:
    sys.exit(error.message)
player.set_state(Gst.State.PLAYING)
end = player.get_bus().poll(Gst.MessageType.EOS | Gst.MessageType.ERROR, Gst.CLOCK_TIME_NONE)
player.set_state(Gst.State.NULL)
sys.exit(end.parse_error().gerror.message if end.type == Gst.MessageType.ERROR else None)
