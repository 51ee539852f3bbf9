# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later
"""A look: an effect, a preset, and the changes on top of it."""

import re
import shlex
from dataclasses import dataclass

from gi.repository import GdkPixbuf, GLib, GObject, Gst

from . import Failure

# Each effect, and the properties that matter most.
EFFECTS = {
    "godrays": "intensity color light-mode light-size length definition streaks mix",
    "nightvision": "gain color contrast halo scintillation noise vignette mix",
    "nightgoggles": "gain glow glow-color lens-shape lens-radius lens-edge blur mix",
}
KEY = re.compile(r"([^\s,:]+?)(ms|s)?\s*:\s*([^\s,]+)")


@dataclass
class Track:
    curve: str
    keys: dict[int, str]  # by milliseconds

    def __str__(self) -> str:
        keys = [f"{time / 1000:.10g}:{value}" for time, value in sorted(self.keys.items())]
        return " ".join([self.curve] * (self.curve != "ease") + keys)


# Values are text, as gst-launch-1.0 takes them.
Settings = dict[str, str | Track]


def is_color(spec: GObject.ParamSpec) -> bool:
    return bool(spec.value_type == GObject.TYPE_UINT and spec.name.endswith("color"))


def is_file(name: str) -> bool:
    return name.endswith("-location")


def read(element: Gst.Element, spec: GObject.ParamSpec) -> str:
    value = element.get_property(spec.name)
    if spec.value_type.is_a(GObject.TYPE_ENUM):
        return str(value.value_nick)
    if spec.value_type == GObject.TYPE_STRING:
        return str(value or "")
    if isinstance(value, bool):
        return str(value).lower()
    return f"0x{value:08x}" if is_color(spec) else f"{value:.10g}"


def parse_tracks(keyframes: str) -> Settings:
    tracks: Settings = {}
    for name, curve, keys in re.findall(r"([\w-]+)\s+([a-z]*)([^;\n]*)", keyframes):
        tracks[name] = Track(curve or "ease", {
            round(float(time) * (1 if unit == "ms" else 1000)): value
            for time, unit, value in KEY.findall(keys)})
    return tracks


def as_properties(settings: Settings) -> dict[str, str]:
    """Tracks become the property keyframes, but one of a single key is just its value."""
    values, tracks = {}, []
    for name, setting in settings.items():
        if isinstance(setting, str):
            values[name] = setting
        elif len(setting.keys) == 1:
            [values[name]] = setting.keys.values()
        else:
            tracks.append(f"{name} {setting}")
    return {"keyframes": "; ".join(tracks)} | values


def quote(value: str) -> str:
    """For the shell, and then for gst-launch-1.0's own parser."""
    if re.fullmatch(r"[\w.,/-]+", value):
        return value
    if re.fullmatch(r"[\w.,/ :;#-]+", value):
        return f'"{value}"'
    return shlex.quote('"' + re.sub(r'["\\]', r"\\\g<0>", value) + '"')


class Look:
    def __init__(self, effect: str) -> None:
        self.effect = effect
        self.plain = Gst.ElementFactory.make(effect)
        if not self.plain:
            raise Failure(f"There is no element {effect}. Is the plugin lightfx installed?")
        specs = {spec.name: spec for spec in self.plain.list_properties()
                 if spec.owner_type == self.plain.__gtype__
                 and (spec.flags & Gst.PARAM_CONTROLLABLE or is_file(spec.name))}
        self.main = EFFECTS[effect].split()
        self.specs = {name: specs[name] for name in self.main + sorted(specs)}
        self.preset = ""
        self.defaults = self.base = self._read_preset("")
        self.changes: Settings = {}

    def _read_preset(self, preset: str) -> Settings:
        element = Gst.ElementFactory.make(self.effect)
        element.props.preset = preset
        values: Settings = {name: read(element, spec) for name, spec in self.specs.items()}
        return values | parse_tracks(element.props.keyframes or "")

    def presets(self) -> list[str]:
        return list(self.plain.get_preset_names())

    def choices(self, name: str) -> list[str]:
        values = type(self.plain.get_property(name)).__enum_values__.values()
        return [value.value_nick for value in values]

    def choose_preset(self, preset: str) -> None:
        """The changes stay on top of it."""
        if preset and preset not in self.presets():
            raise Failure(f'{self.effect} has no preset "{preset}".')
        self.preset, self.base = preset, self._read_preset(preset)

    def settings(self) -> Settings:
        return self.base | self.changes

    def is_changed(self, name: str) -> bool:
        return self.settings()[name] != self.base[name]

    def keys(self, name: str) -> dict[int, str]:
        setting = self.settings()[name]
        return setting.keys if isinstance(setting, Track) else {}

    def set(self, name: str, value: str, time: int) -> None:
        """An animated property takes the value as a key at this time."""
        if is_file(name) and value:
            try:
                GdkPixbuf.Pixbuf.new_from_file(value)
            except GLib.Error as error:
                raise Failure(f"{name}: {error.message}") from error
        if self.keys(name):
            self._put_keys(name, self.keys(name) | {time: value})
        else:
            self.changes[name] = value

    def toggle_key(self, name: str, value: str, time: int) -> None:
        keys = dict(self.keys(name))
        if keys.pop(time, None) is None:
            keys[time] = value
        if keys:
            self._put_keys(name, keys)
        else:
            self.changes[name] = value

    def _put_keys(self, name: str, keys: dict[int, str]) -> None:
        old = self.settings()[name]
        self.changes[name] = Track(old.curve if isinstance(old, Track) else "ease", keys)

    def place_light(self, new: tuple[float, float], old: tuple[float, float], time: int) -> None:
        """Until the first time that it is placed, the light stays where it was."""
        self.changes["light-mode"] = "follow"
        for name, to, was in zip(("light-x", "light-y"), new, old):
            keys = self.keys(name) or {0: f"{round(was, 3):g}"}
            self.changes[name] = Track("hold", keys | {time: f"{round(to, 3):g}"})

    def description(self) -> str:
        """The element for gst-launch-1.0, with the preset unless it is shorter without."""
        def on_top_of(start: str, base: Settings) -> str:
            given = as_properties(base)
            wanted = sorted(as_properties(self.settings()).items(),
                            key=lambda item: item[0] == "keyframes")
            return " ".join([start] + [f"{name}={quote(value)}" for name, value in wanted
                                       if value != given.get(name)])

        return min(on_top_of(self.effect, self.defaults),
                   on_top_of(f"{self.effect} preset={quote(self.preset)}", self.base), key=len)

    def apply(self, element: Gst.Element, before: dict[str, str]) -> dict[str, str]:
        """Sets what differs from the last result, since any setting of a light places it anew."""
        properties = as_properties(self.settings())
        for name, value in properties.items():
            if value == before.get(name):
                continue
            if name == "keyframes" or is_file(name):
                element.set_property(name, value or None)
            else:
                Gst.util_set_object_arg(element, name, value)
        return properties

    def save(self, preset: str) -> None:
        if not re.fullmatch(r"[^\W_][\w-]*", preset):
            raise Failure("A preset's name is letters and digits, with - or _ between them.")
        element = Gst.ElementFactory.make(self.effect)
        self.apply(element, {})
        if not element.save_preset(preset):
            raise Failure(f"The preset cannot be saved in {GLib.get_user_data_dir()}"
                          "/gstreamer-1.0/presets.")
        self.choose_preset(preset)
        self.changes = {}
