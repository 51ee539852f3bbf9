#!/usr/bin/env python3
# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later
"""Writes a hash of the headers whose structs pass between the two plugins.

    hash_headers.py OUTPUT.h OUTPUT.d
"""
import hashlib
import sys
from pathlib import Path

SHARED = ("core", "effects/*", "element", "scene", "settings")


def escape(path: Path) -> str:
    return path.as_posix().replace(" ", "\\ ")


def main() -> None:
    output, depfile = map(Path, sys.argv[1:])
    gst = Path(__file__).parent.parent
    headers = sorted(path for folder in SHARED for path in gst.glob(f"{folder}/*.h"))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in headers)).hexdigest()
    output.write_text(f'#define LFX_HEADERS_HASH "{digest[:16]}"\n', encoding="utf-8")
    depfile.write_text(f"{escape(output)}: {' '.join(map(escape, headers))}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
