# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later
"""Checks the includes under gst/ against the table in docs/architecture.md."""
import re
import sys
from collections.abc import Iterator
from pathlib import Path

GST = Path(__file__).parent.parent / "gst"
# Each plugin's folders, from the top down. The * is one effect.
SHARED = ["mask", "element", "settings"]
PLUGINS = [
    ["cpu", "auto", *SHARED, "effects/*/cpu", "effects/*", "scene", "pixels", "dsp", "dsp/simd",
     "core"],
    ["gl", *SHARED, "effects/*/gl", "effects/*", "scene", "passes", "core"],
]


def includes() -> Iterator[tuple[Path, Path]]:
    """Pairs of a file and one that it includes, unless the build generates that."""
    for path in sorted(GST.rglob("*.*")):
        if path.suffix in (".c", ".h", ".frag", ".vert", ".glsl"):
            for name in re.findall(r'^#\s*include "(.+)"', path.read_text("utf-8"), re.MULTILINE):
                if (GST / name).exists():
                    yield path.relative_to(GST), Path(name)


def may_use(user: Path, used: Path) -> bool:
    effects = {path.parts[1] for path in (user, used) if path.parts[0] == "effects"}
    upper, lower = (re.sub("^effects/[^/]+", "effects/*", path.parent.as_posix())
                    for path in (user, used))
    plugins = [folders for folders in PLUGINS if upper in folders]
    return len(effects) < 2 and bool(plugins) and all(
        lower in folders[folders.index(upper):] for folders in plugins)


def module(path: Path) -> str:
    """A source file counts as one with its headers."""
    return path.with_suffix("").as_posix().removesuffix("-private")


def main() -> None:
    pairs = list(includes())
    uses = {(module(user), module(used)) for user, used in pairs}
    faults = [f"gst/{user} includes {used}, which is not below it"
              for user, used in pairs if not may_use(user, used)]
    faults += [f"gst/{one} and gst/{other} include each other"
               for one, other in sorted(uses) if one < other and (other, one) in uses]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
