# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later
"""A row of widgets for a property, made from its GParamSpec."""

import math
from collections.abc import Callable
from pathlib import Path

from gi.repository import Gdk, GObject, Gst, Gtk, Pango

from .look import is_color, is_file
from .player import Player

# Runs a change to the look, and then shows it or its failure.
Editor = Callable[[Callable[[], object]], None]


def button(label: str, tip: str, action: Callable[[], object]) -> Gtk.Button:
    """A label that ends in -symbolic names an icon."""
    made = (Gtk.Button.new_from_icon_name(label, Gtk.IconSize.BUTTON)
            if label.endswith("-symbolic") else Gtk.Button(label=label))
    made.set_tooltip_text(tip)
    made.connect("clicked", lambda _: action())
    return made


def box(*children: Gtk.Widget, grow: Gtk.Widget = None, **properties: object) -> Gtk.Box:
    made = Gtk.Box(**{"spacing": 6} | properties)
    for child in children:
        made.pack_start(child, child is grow, True, 0)
    return made


def choose_file(parent: Gtk.Widget, title: str, take: Callable[[Path], None],
                save_as: Path | None = None) -> None:
    action = Gtk.FileChooserAction.SAVE if save_as else Gtk.FileChooserAction.OPEN
    dialog = Gtk.FileChooserNative.new(title, parent.get_toplevel(), action)
    if save_as:
        dialog.set_do_overwrite_confirmation(True)
        dialog.set_current_folder(str(save_as.parent))
        dialog.set_current_name(save_as.name)
    name = dialog.get_filename() if dialog.run() == Gtk.ResponseType.ACCEPT else None
    dialog.destroy()
    if name:
        take(Path(name))


class Row:
    def __init__(self, spec: GObject.ParamSpec, player: Player, edit: Editor) -> None:
        self.name, self.player, self.look, self.edit = spec.name, player, player.look, edit
        self.label = Gtk.Label(xalign=0, tooltip_text=spec.blurb)
        self.key = button("◇", "Set or remove a key at this time", lambda: edit(
            lambda: self.look.toggle_key(self.name, player.value(self.name), player.time)))
        self.reset = button("edit-undo-symbolic", "Back to the preset's value",
                            lambda: edit(lambda: self.look.changes.pop(self.name, None)))
        self._can_animate = spec.flags & Gst.PARAM_CONTROLLABLE
        self._is_showing = False
        self._shown: object = None
        self._show_value: Callable[[str], object]
        self.control = self._make_control(spec)
        self.control.set_tooltip_text(spec.blurb)
        self.key.props.relief = self.reset.props.relief = Gtk.ReliefStyle.NONE
        self.widget = box(self.label, self.control, self.key, self.reset,
                          grow=self.control, spacing=2)

    def _set(self, value: str) -> None:
        if not self._is_showing:
            if self.look.keys(self.name):
                self.player.play(False)  # Or each frame would get a key.
            self.edit(lambda: self.look.set(self.name, value, self.player.time))

    def _make_control(self, spec: GObject.ParamSpec) -> Gtk.Widget:
        if is_file(spec.name):
            chooser = button("None", "", lambda: choose_file(
                chooser, spec.name, lambda path: self._set(str(path))))
            chooser.get_child().set_ellipsize(Pango.EllipsizeMode.MIDDLE)
            self._show_value = lambda text: chooser.get_child().set_text(Path(text).name or "None")
            return chooser
        if is_color(spec):
            return self._make_color()
        if spec.value_type == GObject.TYPE_BOOLEAN:
            switch = Gtk.Switch(halign=Gtk.Align.START, valign=Gtk.Align.CENTER)
            switch.connect("notify::active", lambda *_: self._set(str(switch.get_active()).lower()))
            self._show_value = lambda text: switch.set_active(text == "true")
            return switch
        if spec.value_type.is_a(GObject.TYPE_ENUM):
            menu = without_wheel(Gtk.ComboBoxText())
            for choice in self.look.choices(spec.name):
                menu.append(choice, choice)
            menu.connect("changed", lambda _: self._set(menu.get_active_id()))
            self._show_value = menu.set_active_id
            return menu
        return self._make_number(spec)

    def _make_color(self) -> Gtk.Widget:
        swatch = Gtk.ColorButton(use_alpha=True, show_editor=True, title=self.name)

        def take(_: Gtk.Widget) -> None:
            color = swatch.get_rgba()
            parts = color.alpha, color.red, color.green, color.blue
            self._set("0x" + bytes(round(255 * part) for part in parts).hex())

        def show(text: str) -> None:
            alpha, *rgb = (part / 255 for part in int(text, 0).to_bytes(4, "big"))
            swatch.set_rgba(Gdk.RGBA(*rgb, alpha))

        swatch.connect("color-set", take)
        self._show_value = show
        return swatch

    def _make_number(self, spec: GObject.ParamSpec) -> Gtk.Widget:
        low, span = spec.minimum, spec.maximum - spec.minimum
        is_whole = spec.value_type != GObject.TYPE_DOUBLE
        digits = 0 if is_whole else max(2 - math.floor(math.log10(span / 5 + 1e-9) + 0.75), 0)
        # Where the default lies near the bottom, the slider is finer there.
        power = 2 if low >= 0 and span > 1 and spec.default_value - low < span / 4 else 1
        slider = without_wheel(Gtk.Scale.new_with_range(Gtk.Orientation.HORIZONTAL, 0, 1, 0.01))
        slider.set_properties(draw_value=False, round_digits=-1)
        entry = Gtk.Entry(width_chars=6, max_width_chars=6, xalign=1)

        def take(value: float, places: int) -> None:
            self._set(f"{round(min(max(value, low), spec.maximum), places) + 0:.10g}")

        def take_typed(*_: object) -> None:
            try:
                value = float(entry.get_text().replace(",", "."))
            except ValueError:
                value = math.nan
            if entry.get_text() != shown[0] and math.isfinite(value):
                take(value, 0 if is_whole else 6)
            show(self.player.value(self.name))

        def show(text: str) -> None:
            shown[0] = f"{round(float(text), 0 if is_whole else 5):.10g}"
            entry.set_text(shown[0])
            slider.set_value(((float(text) - low) / span) ** (1 / power))

        shown = [""]
        slider.connect("change-value", lambda _, kind, share: take(
            low + span * max(share, 0) ** power, digits))
        entry.connect("activate", take_typed)
        entry.connect("focus-out-event", take_typed)
        self._show_value = show
        return box(slider, entry, grow=slider, spacing=0)

    def refresh(self) -> None:
        keys, source = self.look.keys(self.name), self.player.source
        can_key = bool(self._can_animate and source and source.duration)
        state = (self.player.value(self.name), self.look.is_changed(self.name),
                 bool(keys), self.player.time in keys, can_key)
        if state == self._shown:
            return
        self._shown = value, is_changed, has_keys, is_on_key, _ = state
        self._is_showing = True
        self._show_value(value)
        self._is_showing = False
        self.label.set_markup(marked(self.name, is_changed))
        self.key.get_child().set_markup(marked("◆" if is_on_key else "◇", has_keys))
        self.key.set_sensitive(can_key)
        self.reset.set_properties(sensitive=is_changed, opacity=float(is_changed))


def marked(text: str, is_marked: bool) -> str:
    return f'<b><span color="#f5b942">{text}</span></b>' if is_marked else text


def without_wheel(widget: Gtk.Widget) -> Gtk.Widget:
    """The wheel then scrolls the list, and changes no value on its way."""
    widget.connect("scroll-event", lambda *_: widget.stop_emission_by_name("scroll-event"))
    return widget
