#!/usr/bin/env python3
# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later
"""Writes the functions by which an .orc file's kernels are called.

    make_kernel_table.py NAME.orc NAME-kernels.h NAME-kernels.c

Each kernel is translated to AVX2, opcode by opcode, so that no formula is
written twice. A translation prefetches each array that has the comment
"# streamed". Other targets run what ORC compiles.
"""
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

# A turn of a loop takes 16 elements. Bytes fill half a register, and longs two.
SIZES = {"b": 1, "w": 2, "l": 4, "f": 4}
SPLATS = {1: "_mm256_set1_epi8 ((char) {})", 2: "_mm256_set1_epi16 ((short) {})",
          4: "_mm256_set1_epi32 ((int) {})"}

# The opcodes that work within a lane, by their name without its size.
IN_LANE = {
    "add": "add_epi{}", "addus": "adds_epu{}", "addss": "adds_epi{}",
    "sub": "sub_epi{}", "subus": "subs_epu{}", "subss": "subs_epi{}",
    "mull": "mullo_epi{}", "mulhu": "mulhi_epu{}", "mulhs": "mulhi_epi{}",
    "minu": "min_epu{}", "mins": "min_epi{}", "maxu": "max_epu{}", "maxs": "max_epi{}",
    "avgu": "avg_epu{}", "abs": "abs_epi{}", "cmpeq": "cmpeq_epi{}", "cmpgts": "cmpgt_epi{}",
    "and": "and_si256", "or": "or_si256", "xor": "xor_si256", "andn": "andnot_si256",
    "shl": "slli_epi{}", "shru": "srli_epi{}", "shrs": "srai_epi{}",
}
FLOATS = {
    "addf": "(__m256i) ((__m256) {} + (__m256) {})",
    "subf": "(__m256i) ((__m256) {} - (__m256) {})",
    "mulf": "(__m256i) ((__m256) {} * (__m256) {})",
    "convlf": "(__m256i) _mm256_cvtepi32_ps ({})",
    "convfl": "_mm256_cvttps_epi32 ((__m256) {})",
}
# The others: the size of their sources, and an expression for each register of
# each destination. dsp/simd/avx2-opcodes.h has the functions.
RESIZING = {
    "convubw": (1, [["widen_bytes ({0})"]]),
    "convsuswb": (2, [["narrow_words ({0})"]]),
    "swapw": (2, [["_mm256_slli_epi16 ({0}, 8) | _mm256_srli_epi16 ({0}, 8)"]]),
    "mergebw": (1, [["merge_bytes ({0}, {1})"]]),
    "convuwl": (2, [["widen_words ({0}, 0)", "widen_words ({0}, 1)"]]),
    "convsuslw": (4, [["in_order (_mm256_packus_epi32 ({0}, {1}))"]]),
    "convssslw": (4, [["in_order (_mm256_packs_epi32 ({0}, {1}))"]]),
    "mergewl": (2, [["merge_words ({0}, {1}, 0)", "merge_words ({0}, {1}, 1)"]]),
    "splitlw": (4, [["split_longs ({0}, {1}, 1)"], ["split_longs ({0}, {1}, 0)"]]),
}


@dataclass
class Variable:
    kind: str
    size: int
    name: str
    detail: str  # an array's type, or a constant's value
    comment: str = ""

    def registers(self) -> list[str]:
        return [f"{self.name}_{k}" for k in range(max(self.size // 2, 1))]


@dataclass
class Kernel:
    symbol: str
    variables: dict[str, Variable] = field(default_factory=dict)
    code: list[list[str]] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.symbol.removeprefix("lfx_orc_")

    def of_kind(self, *kinds: str) -> list[Variable]:
        return [v for v in self.variables.values() if v.kind in kinds]

    def arrays(self) -> list[Variable]:
        return self.of_kind("dest") + self.of_kind("source")

    def scalars(self) -> list[Variable]:
        return self.of_kind("param", "floatparam")

    def parameters(self) -> str:
        return ", ".join(
            [f"{'const ' * (a.kind == 'source')}{a.detail} *{a.name}_" for a in self.arrays()] +
            [f"{'int' if s.kind == 'param' else 'float'} {s.name}_" for s in self.scalars()] +
            ["int n"])

    def has_floats(self) -> bool:
        return any(words[0] in FLOATS for words in self.code)


def parse(text: str) -> list[Kernel]:
    kernels: list[Kernel] = []
    for line in text.splitlines():
        words = re.findall(r"[^\s,]+", line.split("#")[0])
        if words[:1] == [".function"]:
            kernels.append(Kernel(words[1]))
        elif words and words[0].startswith("."):
            kernels[-1].variables[words[2]] = Variable(
                words[0][1:], int(words[1]), words[2], "".join(words[3:]),
                line.partition("#")[2].strip())
        elif words:
            kernels[-1].code.append(words)
    return kernels


def operand(kernel: Kernel, name: str, size: int, count: int, is_shift: bool = False) -> list[str]:
    """The registers of a variable, or a scalar spread over lanes of this size."""
    variable = kernel.variables.get(name, Variable("const", size, name, name))
    if variable.kind in ("dest", "source", "temp"):
        return variable.registers()
    if variable.kind == "floatparam":
        return [f"(__m256i) _mm256_set1_ps ({name}_)"] * count
    value = variable.detail if variable.kind == "const" else f"{name}_"
    return [value if is_shift else SPLATS[size].format(value)] * count


def translate(kernel: Kernel, words: list[str]) -> list[tuple[str, str]]:
    """The registers that an instruction sets, and their values."""
    opcode, *names = words[1:] if words[0] in ("x2", "x4") else words
    if opcode in RESIZING:
        size, results = RESIZING[opcode]
        sources = [register for name in names[len(results):]
                   for register in operand(kernel, name, size, max(size // 2, 1))]
        return [(register, value.format(*sources)) for name, values in zip(names, results)
                for register, value in zip(kernel.variables[name].registers(), values)]

    stem, size = opcode[:-1], SIZES.get(opcode[-1], 0)
    if opcode in FLOATS:
        value = FLOATS[opcode]
    elif stem in ("load", "loadp", "store", "copy"):
        value = "{}"
    elif stem in IN_LANE:
        value = f"_mm256_{IN_LANE[stem].format(8 * size)} ({', '.join(['{}'] * len(names[1:]))})"
    else:
        sys.exit(f"{kernel.symbol}: there is no translation of {opcode} to AVX2")
    targets = kernel.variables[names[0]].registers()
    columns = [operand(kernel, name, size, len(targets), stem.startswith("sh") and k == 1)
               for k, name in enumerate(names[1:])]
    return [(target, value.format(*row)) for target, *row in zip(targets, *columns)]


def places(array: Variable) -> list[tuple[str, str]]:
    return [(register, f"(guint8 *) {array.name}_ + {array.size} * i + {32 * k}")
            for k, register in enumerate(array.registers())]


def tail(kernel: Kernel) -> list[str]:
    """The last elements take one more turn, on copies."""
    def rest(array: Variable) -> str:
        return f"(guint8 *) {array.name}_ + {array.size} * i"

    arrays = kernel.arrays()
    arguments = [f"(void *) ends[{k}]" for k in range(len(arrays))]
    arguments += [f"{s.name}_" for s in kernel.scalars()]
    return [f"__m256i ends[{len(arrays)}][2] = {{ 0 }};",
            *(f"memcpy (ends[{k}], {rest(a)}, {a.size} * (n - i));" for k, a in enumerate(arrays)),
            f"avx2_{kernel.name} ({', '.join(arguments)}, 16);",
            *(f"memcpy ({rest(a)}, ends[{k}], {a.size} * (n - i));"
              for k, a in enumerate(kernel.of_kind("dest")))]


def translation(kernel: Kernel) -> str:
    # The compiler drops the load of a destination that is only written.
    body = [f"__m256i {register} = load ({place}, {array.size});"
            for array in kernel.arrays() for register, place in places(array)]
    body += [f"__m256i {register};" for temp in kernel.of_kind("temp")
             for register in temp.registers()]
    for words in kernel.code:
        results = list(enumerate(translate(kernel, words)))
        body.append("{ " + " ".join([f"__m256i r{k} = {value};" for k, (_, value) in results] +
                                    [f"{name} = r{k};" for k, (name, _) in results]) + " }")
    body += [f"store ({place}, {register}, {dest.size});"
             for dest in kernel.of_kind("dest") for register, place in places(dest)]
    # A turn of the first loop covers whole cache lines of every array.
    prefetches = [f"__builtin_prefetch ({places(array)[0][1]} + {64 * line} + "
                  "LFX_PREFETCH_DISTANCE);"
                  for array in kernel.arrays() if array.comment == "streamed"
                  for line in range(array.size)]
    step = "{\n      " + "\n      ".join(body) + "\n      i += 16;\n    }"
    return "\n".join([
        f"static AVX2 void\navx2_{kernel.name} ({kernel.parameters()})\n{{",
        "  gssize i = 0;\n  while (i + 64 <= n) {",
        *("    " + line for line in [*prefetches, *[step] * 4]),
        f"  }}\n  while (i + 16 <= n)\n    {step}",
        "  if (i < n) {",
        *("    " + line for line in tail(kernel)),
        "  }\n}\n"])


def guard(kernel: Kernel) -> str:
    """ORC's float code for x86 leaves denormals off in the thread that calls it."""
    arguments = ", ".join(f"{v.name}_" for v in kernel.arrays() + kernel.scalars())
    return f"""static __attribute__ ((target ("sse"))) void
guarded_{kernel.name} ({kernel.parameters()})
{{
  const unsigned mode = _mm_getcsr ();

  {kernel.symbol} ({arguments}, n);
  _mm_setcsr (mode);
}}
"""


def header(name: str, kernels: list[Kernel]) -> str:
    stem = f"lfx_{name.replace('-', '_')}"
    pointers = "".join(f"extern void (*{stem}_{k.name}) ({k.parameters()});\n" for k in kernels)
    return f'#pragma once\n\n#include <glib.h>\n\n{pointers}'


def source(name: str, kernels: list[Kernel]) -> str:
    stem = f"lfx_{name.replace('-', '_')}"
    floats = [k for k in kernels if k.has_floats()]

    def choose(prefix: str, chosen: list[Kernel]) -> str:
        return "".join(f"  {stem}_{k.name} = {prefix}{k.name};\n" for k in chosen)

    pointers = "".join(f"void (*{stem}_{k.name}) ({k.parameters()});\n" for k in kernels)
    return f"""#include "{name}-kernels.h"
#include "{name}-orc.h"
#include "dsp/target.h"

{pointers}
#ifdef LFX_HAVE_X86
#include "dsp/simd/avx2-opcodes.h"

{"".join(map(translation, kernels))}{"".join(map(guard, floats))}#endif

void {stem}_orc_init (void);

void
{stem}_kernels_init (void)
{{
#ifdef LFX_HAVE_X86
  if (lfx_target == LFX_TARGET_AVX2) {{
{choose("avx2_", kernels)}  return;
  }}
#endif
  orc_init ();
  {stem}_orc_init ();
{choose("lfx_orc_", kernels)}#ifdef LFX_HAVE_X86
{choose("guarded_", floats)}#endif
}}
"""


def main() -> None:
    orc_path, header_path, source_path = map(Path, sys.argv[1:])
    kernels = parse(orc_path.read_text(encoding="utf-8"))
    header_path.write_text(header(orc_path.stem, kernels), encoding="utf-8")
    source_path.write_text(source(orc_path.stem, kernels), encoding="utf-8")


if __name__ == "__main__":
    main()
