#!/usr/bin/env python3
# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later
"""make_calls.py OUT.c GENERATOR ORC-FILE...: writes the list that calls.h declares."""
import re
import runpy
import sys
from pathlib import Path

out, generator, *paths = sys.argv[1:]
parse = runpy.run_path(generator)["parse"]
text = '#include "kernels/calls.h"\n'
rows = ""
for path in map(Path, paths):
    stem = f"lfx_{path.stem.replace('-', '_')}"
    text += f'\n#include "{path.stem}-kernels.h"\n'
    for kernel in parse(path.read_text(encoding="utf-8")):
        arrays = kernel.arrays()
        arguments = [f"arrays[{i}]" for i in range(len(arrays))]
        arguments += [f"params[{i}].{'whole' if s.kind == 'param' else 'real'}"
                      for i, s in enumerate(kernel.scalars())]
        text += f"""
static void
call_{kernel.name} (gpointer const *arrays, const Param *params, gint n)
{{
  {stem}_{kernel.name} ({", ".join(arguments)}, n);
}}
"""
        floats = sum(1 << i for i, array in enumerate(arrays) if array.detail == "float")
        ranges = "".join(f", .ranges[{i}] = {{ {ends[1]}, {ends[2]} }}"
                         for i, scalar in enumerate(kernel.scalars())
                         if (ends := re.fullmatch(r"from (\S+) to (\S+)", scalar.comment)))
        rows += (f'  {{ "{kernel.symbol}", "{path.resolve()}", call_{kernel.name}, '
                 f"{floats}{ranges} }},\n")
Path(out).write_text(f"{text}\nconst KernelCall kernel_calls[] = {{\n{rows}  {{ NULL }},\n}};\n",
                     encoding="utf-8")
