# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later
"""The picture, and the light on it."""

import math
from functools import partial
from typing import Any

from gi.repository import Gdk, GdkPixbuf, GLib, Gst, Gtk

from .controls import Editor
from .media import Stage
from .player import Player

MARGIN = 12


class Screen:
    def __init__(self, player: Player, edit: Editor) -> None:
        self.player, self.edit = player, edit
        self.shows_plain = False
        self.area = 0, 0, 1, 1  # The picture's left, top, width and height.
        self.scaler = Stage("videoconvertscale method=bilinear2 add-borders=false "
                            "! capsfilter name=size")
        self.widget = Gtk.DrawingArea(width_request=320, height_request=180)
        self.widget.add_events(Gdk.EventMask.BUTTON_PRESS_MASK | Gdk.EventMask.BUTTON1_MOTION_MASK)
        self.widget.connect("draw", self._draw)
        self.widget.connect("button-press-event", lambda _, event: (
            self._drag(event) if event.button == Gdk.BUTTON_PRIMARY else None))
        self.widget.connect("motion-notify-event", lambda _, event: self._drag(event))

    def show_plain(self, wanted: bool) -> None:
        self.shows_plain = wanted
        self.widget.queue_draw()

    def _drag(self, event: Gdk.Event) -> None:
        if old := self.player.light():
            left, top, width, height = self.area
            new = (min(max((event.x - left) / width, -1), 2),
                   min(max((event.y - top) / height, -1), 2))
            source = self.player.source
            if source and source.duration:
                self.player.play(False)
            self.edit(partial(self.player.look.place_light, new, old, self.player.time))

    def _fit(self, frame: Gst.Sample) -> Any:
        caps = frame.get_caps()
        shape = caps.get_structure(0)
        is_given, across, down = shape.get_fraction("pixel-aspect-ratio")
        aspect = shape.get_value("width") / shape.get_value("height")
        aspect *= across / down if is_given else 1
        room, zoom = self.widget.get_allocation(), self.widget.get_scale_factor()
        width = max(round(min(room.width, room.height * aspect)), 1)
        height = max(round(width / aspect), 1)
        self.area = (room.width - width) // 2, (room.height - height) // 2, width, height
        size = Gst.Caps.from_string(
            f"video/x-raw,format=RGBA,width={width * zoom},height={height * zoom}")
        if not size.is_equal(self.scaler.get("size").props.caps):
            self.scaler.stop()
            self.scaler.get("size").props.caps = size
        pixels = self.scaler.process(frame).get_buffer()
        picture = GdkPixbuf.Pixbuf.new_from_bytes(
            GLib.Bytes.new(pixels.extract_dup(0, pixels.get_size())), GdkPixbuf.Colorspace.RGB,
            True, 8, width * zoom, height * zoom, 4 * width * zoom)
        return Gdk.cairo_surface_create_from_pixbuf(picture, zoom, None)

    def _draw(self, _: Gtk.Widget, cairo: Any) -> None:
        cairo.set_source_rgb(0.08, 0.08, 0.09)
        cairo.paint()
        if not (frame := self.player.frame if self.shows_plain else self.player.result):
            return
        cairo.set_source_surface(self._fit(frame), *self.area[:2])
        cairo.paint()
        if (light := self.player.light()) and not self.shows_plain:
            # A light beyond the widget shows at its edge.
            left, top, width, height = self.area
            room = self.widget.get_allocation()
            cairo.arc(min(max(left + light[0] * width, MARGIN), room.width - MARGIN),
                      min(max(top + light[1] * height, MARGIN), room.height - MARGIN),
                      MARGIN - 2, 0, math.tau)
            for color, line_width in ((0, 0, 0, 0.6), 4), ((0.96, 0.73, 0.26, 1), 2):
                cairo.set_source_rgba(*color)
                cairo.set_line_width(line_width)
                cairo.stroke_preserve()
