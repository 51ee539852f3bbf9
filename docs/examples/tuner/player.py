# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later
"""Plays a source through a look, a frame for each step, and never drops one of a file."""

import time as clock

from gi.repository import Gst

from . import Failure
from .look import Look, read
from .media import Source, Stage

# A paused frame is drawn this often after a change, for auto-gain and tracking to settle.
SETTLING_FRAMES = 40


class Player:
    def __init__(self, look: Look) -> None:
        self.source: Source | None = None
        self.frame: Gst.Sample | None = None
        self.result: Gst.Sample | None = None
        self.is_playing = self.has_ended = False
        self._awaits_frame = False
        self._seek_to: float | None = None
        self._due = 0.0
        self._next: Gst.Sample | None = None
        self._take(look)

    def _take(self, look: Look) -> None:
        self.look = look
        self._stage = Stage(f"auto{look.effect} name=effect")
        self.effect = self._stage.get("effect")
        self._applied: dict[str, str] = {}
        self.apply()

    def choose(self, look: Look) -> None:
        self._stage.stop()
        self._take(look)

    def apply(self) -> None:
        """Shows the changes to the look."""
        self._applied = self.look.apply(self.effect, self._applied)
        self._redraws = SETTLING_FRAMES

    def open(self, source: Source) -> None:
        self.close()
        self.source, self.frame, self.result = source, None, None
        self.is_playing = not source.picture
        self._restart()

    def close(self) -> None:
        self._stage.stop()
        if self.source:
            self.source.close()

    @property
    def time(self) -> int:
        """Of the frame on show, in milliseconds. A camera has no timeline."""
        has_time = self.frame and self.source and self.source.duration
        return int(self.frame.get_buffer().pts // Gst.MSECOND) if self.frame and has_time else 0

    @property
    def is_seeking(self) -> bool:
        return self._awaits_frame or self._seek_to is not None

    def value(self, name: str) -> str:
        """As it is in the frame on show, if it is animated."""
        return read(self.effect, self.look.specs[name])

    def light(self) -> tuple[float, float] | None:
        if not self.result or not self.effect.find_property("current-light-x"):
            return None
        return self.effect.props.current_light_x, self.effect.props.current_light_y

    def seek(self, milliseconds: float) -> None:
        if self.source and self.source.duration:
            self._seek_to = milliseconds * Gst.MSECOND

    def play(self, wanted: bool) -> None:
        if wanted and self.has_ended:
            self.seek(0)
        self.is_playing, self._due = wanted, 0

    def _restart(self) -> None:
        self._stage.stop()
        self._awaits_frame, self.has_ended = True, False
        self._next = self._seek_to = None
        self._redraws = 0

    def step(self) -> bool:
        """Draws a frame if one is due, and tells whether anything has changed."""
        try:
            return self._advance()
        except EOFError:
            self.is_playing, self._awaits_frame, self.has_ended = False, False, True
            return True
        except Failure:
            self._restart()
            self.is_playing, self._awaits_frame, self.has_ended = False, False, True
            raise

    def _advance(self) -> bool:
        if not self.source:
            return False
        # One seek at a time, or a fast scrub would never show a frame.
        if self._seek_to is not None and not self._awaits_frame:
            self.source.seek(self._seek_to)
            self._restart()
        now = clock.monotonic()
        if self._awaits_frame or self.is_playing:
            if not (frame := self._next or self.source.next_frame()):
                return False
            self._next = frame
            if self.frame and self.source.duration and not self._awaits_frame:
                gap = (frame.get_buffer().pts - self.frame.get_buffer().pts) / Gst.SECOND
                if now < self._due + min(gap, 1):
                    return False
                now = max(self._due + gap, now - 0.05)  # No haste after a stall.
            self.frame, self._next, self._awaits_frame = frame, None, False
            self._redraws = 0 if self.is_playing else self._redraws
        elif self.frame and self._redraws and now > self._due + 1 / 40:
            self._redraws -= 1
        else:
            return False
        self._due = now
        self.result = self._stage.process(self.frame)
        return True
