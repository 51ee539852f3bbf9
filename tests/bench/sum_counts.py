#!/usr/bin/env python3
# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later
"""Turns what counted-frames prints under qemu-counter into instructions a pixel.

    sum_counts.py count|profile ADDR2LINE
"""
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

LEAST_SHOWN = 0.1


def by_function(blocks, addr2line):
    sums = Counter()
    for file, counts in blocks.items():
        if Path(file).name == "libgstlightfx.so":
            names = subprocess.run([addr2line, "-f", "-e", file], input="\n".join(counts),
                                   capture_output=True, text=True, check=True).stdout
            for name, count in zip(names.splitlines()[::2], counts.values()):
                sums[name] += count
        else:
            name = Path(file).name if ".so" in file else "other, such as code that ORC compiled"
            sums[name] += counts.total()
    return sums


def main():
    mode, addr2line = sys.argv[1:]
    blocks = defaultdict(Counter)
    for line in sys.stdin.read().splitlines():
        if line.startswith("block "):
            _, count, offset, file = line.split(" ", 3)
            blocks[file][offset] += int(count)
        elif line.startswith("drew "):
            _, pixels, element = line.split(" ", 2)
            sums = by_function(blocks, addr2line)
            blocks.clear()
            print(f"{sums.total() / int(pixels):6.1f}  {element}")
            for name, count in sums.most_common() if mode == "profile" else []:
                if count / int(pixels) >= LEAST_SHOWN:
                    print(f"{count / int(pixels):12.2f}  {name}")
        elif not line.startswith(("Running suite", "100%", "Check suite")):
            print(line, file=sys.stderr)


if __name__ == "__main__":
    main()
