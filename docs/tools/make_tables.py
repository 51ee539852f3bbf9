# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later
"""Rewrites the manual's tables of properties and of presets, from the built plugin and its sources.

On an effect's page, a table follows each comment such as <!-- properties: gain noise -->, and *
names all the others. In presets.md, one follows each comment such as <!-- presets: godrays -->.
"""

import argparse
import re
import sys
from configparser import ConfigParser
from pathlib import Path

import gi

gi.require_version("Gst", "1.0")
from gi.repository import GObject, Gst  # noqa: E402

DOCS = Path(__file__).resolve().parent.parent
GROUP = re.compile(r"(?P<mark><!-- properties: (?P<names>[^>]*) -->\n)(\n(\|.*\n)+)?")
HEADING = "\n| Property | Values | Default | Meaning |\n|---|---|---|---|\n"
NEW_PAGE = "# {}\n\n## Properties\n\n<!-- properties: * -->\n"


def values_and_default(element: Gst.Element, spec: GObject.ParamSpec) -> tuple[str, str]:
    kind = spec.value_type.fundamental
    if not spec.flags & GObject.ParamFlags.WRITABLE:
        return "read-only", f"{spec.default_value:.10g}"
    if kind == GObject.TYPE_ENUM:
        # Through a value, since what a spec tells of its enum varies with PyGObject's version.
        choices = type(element.get_property(spec.name)).__enum_values__
        nicks = {number: choice.value_nick for number, choice in choices.items()}
        return ", ".join(nicks.values()), nicks[spec.default_value]
    if kind == GObject.TYPE_BOOLEAN:
        return "true, false", str(spec.default_value).lower()
    if kind == GObject.TYPE_STRING:
        return "file" if spec.name.endswith("-location") else "text", "none"
    if kind == GObject.TYPE_UINT and spec.name.endswith("color"):
        return "colour", f"0x{spec.default_value:08x}"
    return f"{spec.minimum:.10g} to {spec.maximum:.10g}", f"{spec.default_value:.10g}"


def properties_of(element: Gst.Element) -> list[GObject.ParamSpec]:
    return [spec for spec in element.list_properties() if spec.owner_type == element.__gtype__]


def with_properties(text: str, effect: str) -> str:
    element = Gst.ElementFactory.make(effect)
    rows = {spec.name: "| `{}` | {} | {} | {} |\n".format(
                spec.name, *values_and_default(element, spec), spec.blurb)
            for spec in properties_of(element)}
    named = [name for group in GROUP.finditer(text) for name in group["names"].split()]
    if wrong := [name for name in named if name not in [*rows, "*"] or named.count(name) > 1]:
        sys.exit(f"The page of {effect} has unknown or repeated properties: {' '.join(wrong)}")
    rest = [name for name in rows if name not in named]
    if rest and "*" not in named:
        sys.exit(f"The page of {effect} has no place for: {' '.join(rest)}")

    def table(group: re.Match[str]) -> str:
        names = [each for name in group["names"].split()
                 for each in (rest if name == "*" else [name])]
        return group["mark"] + HEADING + "".join(rows[name] for name in names)

    return GROUP.sub(table, text)


def with_presets(text: str, effect: str, page: str) -> str:
    """A column for each preset, with the rows in the order of the effect's page."""
    presets = ConfigParser(interpolation=None)
    presets.read(DOCS.parent / "gst" / "effects" / effect / f"{effect}.prs", "utf-8")
    if not (names := presets.sections()):
        return text
    element = Gst.ElementFactory.make(effect)
    rows = [["Property", "Default", *names]] + [
        [f"`{spec.name}`", values_and_default(element, spec)[1],
         *(presets[name].get(spec.name, "") for name in names)]
        for spec in sorted(properties_of(element), key=lambda s: page.index(f"\n| `{s.name}` |"))
        if spec.name != "keyframes" and any(spec.name in presets[name] for name in names)]
    lines = [f"| {' | '.join(row)} |\n" for row in rows]
    lines.insert(1, "|---" * len(rows[0]) + "|\n")
    # Keyframes are too long for a cell.
    lines += [f"\n- `{name}` also sets `keyframes=\"{presets[name]['keyframes']}\"`\n"
              for name in names if "keyframes" in presets[name]]

    mark = f"<!-- presets: {effect} -->\n"
    if mark not in text:
        sys.exit(f"presets.md has no place for {effect}. Add the line: {mark}")
    return re.sub(mark + r"(\n([|-].*\n)+)*", lambda _: mark + "\n" + "".join(lines), text)


def update(page: Path, text: str, check: bool) -> None:
    if page.exists() and page.read_text("utf-8") == text:
        return
    if check:
        sys.exit(f"{page} is out of date. Run: meson compile -C build tables")
    page.write_text(text, "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only fail if a page is out of date")
    check = parser.parse_args().check
    Gst.init(None)
    if not (effects := Gst.Registry.get().get_feature_list_by_plugin("lightfx")):
        sys.exit("The plugin lightfx is not on GST_PLUGIN_PATH.")
    gallery = (DOCS / "presets.md").read_text("utf-8")
    for effect in (factory.get_name() for factory in effects):
        if effect.startswith("auto"):
            continue
        page = DOCS / f"{effect}.md"
        text = with_properties(
            page.read_text("utf-8") if page.exists() else NEW_PAGE.format(effect), effect)
        update(page, text, check)
        gallery = with_presets(gallery, effect, text)
    update(DOCS / "presets.md", gallery, check)


if __name__ == "__main__":
    main()
