# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later
"""The parts of tune.py. look, media and player are its logic, and need no display."""

import gi

gi.require_versions({"Gst": "1.0", "GstPbutils": "1.0", "GdkPixbuf": "2.0",
                     "Gdk": "3.0", "Gtk": "3.0"})


class Failure(Exception):
    """A cause to show to the user."""
