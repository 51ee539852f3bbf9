# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later
"""The window, which puts the other parts together."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from gi.repository import Gdk, GLib, Gst, Gtk, Pango

from . import Failure
from .controls import Row, box, button, choose_file
from .look import EFFECTS, Look
from .media import Rendering, Source, save_picture
from .player import Player
from .screen import Screen

VERTICAL = Gtk.Orientation.VERTICAL
STYLE = b"""
.rows button, .rows entry { min-height: 22px; min-width: 18px; padding: 1px 4px; }
.rows scale { padding-top: 6px; padding-bottom: 6px; }
.line { font-family: monospace; }
"""


def menu(tip: str, choose: Callable[[str], None]) -> Gtk.ComboBoxText:
    made = Gtk.ComboBoxText(tooltip_text=tip)
    made.connect("changed", lambda _: made.get_active_id() is None or choose(made.get_active_id()))
    return made


class Window:
    def __init__(self, effect: str) -> None:
        self.looks = {name: Look(name) for name in EFFECTS}
        for look in self.looks.values():
            look.choose_preset("auto")
        self.player = Player(self.looks[effect])
        self.screen = Screen(self.player, self.edit)
        self.rendering: Rendering | None = None
        self.rows: dict[str, Row] = {}

        Gtk.Settings.get_default().props.gtk_application_prefer_dark_theme = True
        style = Gtk.CssProvider()
        style.load_from_data(STYLE)
        Gtk.StyleContext.add_provider_for_screen(Gdk.Screen.get_default(), style,
                                                 Gtk.STYLE_PROVIDER_PRIORITY_APPLICATION)
        stage = box(self.screen.widget, self._make_transport(), self._make_line(),
                    grow=self.screen.widget, orientation=VERTICAL)
        middle = box(stage, self._make_panel(), grow=stage, spacing=12)
        self.widget = Gtk.Window(title="lightfx", default_width=1280, default_height=680)
        self.widget.add(box(self._make_toolbar(), self._make_notice(), middle,
                            grow=middle, orientation=VERTICAL, margin=8))
        self.widget.connect("destroy", lambda _: self._close())
        self.widget.show_all()
        self.effects.set_active_id(effect)
        self.play.grab_focus()
        # Below GTK's drawing and input, so that slow frames cannot starve those.
        self._timer = GLib.timeout_add(4, self._tick, priority=GLib.PRIORITY_DEFAULT_IDLE)

    def _make_toolbar(self) -> Gtk.Widget:
        self.open_button = button("Open…", "A video or a picture",
                                  lambda: choose_file(self.widget, "Open", self.open))
        self.camera = button("Camera", "/dev/video0", lambda: self.open(Path("/dev/video0")))
        self.file_name = Gtk.Label(xalign=0, ellipsize=Pango.EllipsizeMode.MIDDLE, margin_start=6)
        self.progress = Gtk.ProgressBar(show_text=True, no_show_all=True, valign=Gtk.Align.CENTER)
        self.render = button("Render…", "Write the file with this look", self._render_or_cancel)
        self.preset_name = Gtk.Entry(placeholder_text="Name")
        self.confirm = button("Save", "", self._save)
        self.preset_name.connect("activate", lambda _: self._save())
        self.preset_name.connect("changed", lambda entry: self.confirm.set_label(
            "Replace" if entry.get_text() in self.player.look.presets() else "Save"))
        form = box(self.preset_name, self.confirm, margin=8)
        form.show_all()
        self.save = Gtk.MenuButton(label="Save as preset…", popover=Gtk.Popover(child=form))
        return box(self.open_button, self.camera, self.file_name, self.progress, self.save,
                   self.render, grow=self.file_name)

    def _make_notice(self) -> Gtk.Widget:
        self.message = Gtk.Label(wrap=True, xalign=0, visible=True)
        self.notice = Gtk.InfoBar(show_close_button=True, no_show_all=True)
        self.notice.get_content_area().add(self.message)
        self.notice.connect("response", lambda *_: self.notice.hide())
        return self.notice

    def _make_transport(self) -> Gtk.Widget:
        self.rewind = button("media-skip-backward-symbolic", "To the start",
                             lambda: self.player.seek(0))
        self.play = button("media-playback-start-symbolic", "Play or pause", self._toggle_play)
        self.timeline = Gtk.Scale(draw_value=False, round_digits=-1, height_request=44)
        self.timeline.connect("change-value", lambda _, kind, time: self._scrub(time))
        self.clock = Gtk.Label(width_chars=8, xalign=1)
        self.plain = Gtk.Button(label="Hold for original")
        self.plain.connect("pressed", lambda _: self.screen.show_plain(True))
        self.plain.connect("released", lambda _: self.screen.show_plain(False))
        row = box(self.rewind, self.play, self.timeline, self.clock, self.plain, grow=self.timeline)
        for child in self.rewind, self.play, self.plain:
            child.props.valign = Gtk.Align.CENTER
        return row

    def _make_line(self) -> Gtk.Widget:
        # One line high, so that the picture keeps its size under a drag.
        self.line = Gtk.Entry(editable=False)
        self.line.get_style_context().add_class("line")
        self.copy = button("Copy", "For a gst-launch-1.0 command", lambda: Gtk.Clipboard.get(
            Gdk.SELECTION_CLIPBOARD).set_text(self.line.get_text(), -1))
        return box(self.line, self.copy, grow=self.line)

    def _make_panel(self) -> Gtk.Widget:
        self.effects = menu("The effect", self._choose_effect)
        for effect in EFFECTS:
            self.effects.append(effect, effect)
        self.presets = menu("The preset under your changes", self.choose_preset)
        self.reset = button("Reset all", "Back to the preset",
                            lambda: self.edit(self.player.look.changes.clear))
        self.search = Gtk.SearchEntry(placeholder_text="Find a property")
        self.search.connect("changed", lambda _: self._filter())
        self.list = Gtk.Box(orientation=VERTICAL, spacing=3, margin_end=8)
        self.list.get_style_context().add_class("rows")
        scrolled = Gtk.ScrolledWindow(hscrollbar_policy=Gtk.PolicyType.NEVER, child=self.list)
        return box(box(self.effects, self.presets, self.reset, grow=self.presets), self.search,
                   scrolled, grow=scrolled, orientation=VERTICAL, width_request=440)

    def tell(self, text: str, kind: Gtk.MessageType = Gtk.MessageType.INFO) -> None:
        self.message.set_text(text)
        self.notice.set_properties(message_type=kind, visible=True)

    def attempt(self, action: Callable[[], object]) -> object:
        try:
            return action()
        except Failure as failure:
            self.tell(str(failure), Gtk.MessageType.ERROR)
            return failure

    def edit(self, change: Callable[[], object]) -> None:
        self.attempt(change)
        self.player.apply()
        look = self.player.look
        self.line.set_text(look.description())
        self.line.set_tooltip_text(self.line.get_text())
        self.reset.set_sensitive(any(map(look.is_changed, look.changes)))
        key_times = {time for name in look.specs for time in look.keys(name)}
        self.timeline.clear_marks()
        for time in key_times:
            self.timeline.add_mark(time, Gtk.PositionType.BOTTOM, None)
        self._refresh(every_row=True)

    def open(self, path: Path) -> None:
        self.notice.hide()
        if self.player.source and self.player.source.is_camera and self.player.source.path == path:
            return
        if isinstance(source := self.attempt(lambda: Source(path)), Source):
            self.player.open(source)
            self.file_name.set_text(path.name)
            self.timeline.set_range(0, max(source.duration / Gst.MSECOND, 1))
            self.timeline.set_increments(source.frame_time / Gst.MSECOND, 1000)
            self._refresh(every_row=True)

    def choose_preset(self, preset: str) -> None:
        self.edit(lambda: self.player.look.choose_preset(preset))

    def _choose_effect(self, effect: str) -> None:
        look = self.looks[effect]
        self.list.foreach(lambda child: child.destroy())
        self.player.choose(look)
        self.rows = {name: Row(spec, self.player, self.edit) for name, spec in look.specs.items()}
        for row in self.rows.values():
            row.label.set_width_chars(max(map(len, self.rows)))
            self.list.add(row.widget)
        self.rows[look.main[-1]].widget.props.margin_bottom = 18
        self.list.show_all()
        self._filter()
        self._list_presets()

    def _list_presets(self) -> None:
        self.presets.remove_all()
        for preset in ["", *self.player.look.presets()]:
            self.presets.append(preset, preset or "no preset")
        self.presets.set_active_id(self.player.look.preset)

    def _filter(self) -> None:
        for name, row in self.rows.items():
            words = f"{name} {self.player.look.specs[name].blurb}"
            row.widget.set_visible(self.search.get_text().lower() in words.lower())

    def _toggle_play(self) -> None:
        self.player.play(not self.player.is_playing)
        self._refresh()

    def _scrub(self, time: float) -> None:
        self.player.play(False)
        self.player.seek(time)

    def _save(self) -> None:
        self.save.get_popover().popdown()
        name = self.preset_name.get_text().strip()
        if not self.attempt(lambda: self.player.look.save(name)):
            self._list_presets()
            self.tell(f"Saved the preset {name}.")

    def _render_or_cancel(self) -> None:
        if self.rendering:
            self._end_rendering()
        elif source := self.player.source:
            kind = "png" if source.picture else "mp4"
            choose_file(self.widget, "Render", partial(self._render, source),
                        Path.cwd() / f"{source.path.stem}-{self.player.look.effect}.{kind}")

    def _render(self, source: Source, path: Path) -> None:
        look, time = self.player.look, self.player.time * Gst.MSECOND
        self.notice.hide()
        if path.exists() and source.path.exists() and path.samefile(source.path):
            self.tell("That is the original. Choose another name.", Gtk.MessageType.ERROR)
        elif not source.picture:
            self.player.play(False)
            self.rendering = Rendering(source, look, path)
            self.progress.show()
            self.render.set_label("Cancel")
            self._refresh()
        elif not self.attempt(lambda: save_picture(source, look, time, path)):
            self.tell(f"Wrote {path}")

    def _end_rendering(self) -> None:
        if self.rendering:
            self.rendering.cancel()
        self.rendering = None
        self.progress.hide()
        self.render.set_label("Render…")

    def _tick(self) -> bool:
        if self.attempt(self.player.step):
            self.screen.widget.queue_draw()
            self._refresh()
        if self.rendering:
            self.progress.set_fraction(round(self.rendering.progress(), 2))
            if outcome := self.attempt(self.rendering.finish_if_done):
                if outcome is True:
                    self.tell(f"Wrote {self.rendering.path}")
                self._end_rendering()
        return True

    def _refresh(self, every_row: bool = False) -> None:
        player, source = self.player, self.player.source
        for name, row in self.rows.items():
            if every_row or player.look.keys(name):
                row.refresh()
        if not player.is_seeking:
            self.timeline.set_value(player.time)
        self.clock.set_text(f"{player.time // 60000}:{player.time % 60000 / 1000:05.2f}")
        self.play.get_image().props.icon_name = (
            f"media-playback-{'pause' if player.is_playing else 'start'}-symbolic")
        self.timeline.props.sensitive = self.rewind.props.sensitive = source and source.duration
        self.render.set_sensitive(bool(self.rendering or source and not source.is_camera))

    def _close(self) -> None:
        GLib.source_remove(self._timer)
        if self.rendering:
            self.rendering.cancel()
        self.player.close()
        self.screen.scaler.stop()
