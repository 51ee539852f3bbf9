#!/usr/bin/env python3
# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later
"""Writes the functions by which an .orc file's kernels are called.

    make_kernel_table.py NAME.orc NAME-kernels.h NAME-kernels.c NAME-neon.c

Each kernel is translated to AVX2 and to NEON, opcode by opcode, so that no
formula is written twice. A translation prefetches each array that has the
comment "# streamed". Other targets run what ORC compiles.
"""
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Union

# A turn of a loop takes a register of words. Bytes fill half a register, and longs two.
SIZES = {"b": 1, "w": 2, "l": 4, "f": 4}

# The opcodes that work within a lane, by their name without its size: AVX2's
# intrinsic, NEON's, and whether that is signed.
IN_LANE = {
    "add": ("add_epi{}", "vaddq", False),
    "addus": ("adds_epu{}", "vqaddq", False),
    "addss": ("adds_epi{}", "vqaddq", True),
    "sub": ("sub_epi{}", "vsubq", False),
    "subus": ("subs_epu{}", "vqsubq", False),
    "subss": ("subs_epi{}", "vqsubq", True),
    "mull": ("mullo_epi{}", "vmulq", False),
    "mulhu": ("mulhi_epu{}", "mulhi", False),
    "mulhs": ("mulhi_epi{}", "mulhi", True),
    "minu": ("min_epu{}", "vminq", False),
    "mins": ("min_epi{}", "vminq", True),
    "maxu": ("max_epu{}", "vmaxq", False),
    "maxs": ("max_epi{}", "vmaxq", True),
    "avgu": ("avg_epu{}", "vrhaddq", False),
    "abs": ("abs_epi{}", "vabsq", True),
    "cmpeq": ("cmpeq_epi{}", "vceqq", False),
    "cmpgts": ("cmpgt_epi{}", "vcgtq", True),
    "and": ("and_si256", "vandq", False),
    "or": ("or_si256", "vorrq", False),
    "xor": ("xor_si256", "veorq", False),
    "andn": ("andnot_si256", "~{} & {}", False),
    "shl": ("slli_epi{}", "{} << {}", False),
    "shru": ("srli_epi{}", "{} >> {}", False),
    "shrs": ("srai_epi{}", "{} >> {}", True),
}
# In AVX2 and in NEON.
FLOATS = {
    "addf": ("(__m256) {} + (__m256) {}", "vaddq_f32 ((float32x4_t) {}, (float32x4_t) {})"),
    "subf": ("(__m256) {} - (__m256) {}", "vsubq_f32 ((float32x4_t) {}, (float32x4_t) {})"),
    "mulf": ("(__m256) {} * (__m256) {}", "vmulq_f32 ((float32x4_t) {}, (float32x4_t) {})"),
    "convlf": ("_mm256_cvtepi32_ps ({})", "vcvtq_f32_s32 ((int32x4_t) {})"),
    "convfl": ("_mm256_cvttps_epi32 ((__m256) {})", "vcvtq_s32_f32 ((float32x4_t) {})"),
}
# The others: the size of their sources, and an expression for each register of
# each destination. dsp/simd/avx2-opcodes.h and neon-opcodes.h have the functions.
RESIZING = {
    "convubw": (1, [["widen_bytes ({0})"]]),
    "convsuswb": (2, [["narrow_words ({0})"]]),
    "swapw": (2, [["swap_bytes ({0})"]]),
    "mergebw": (1, [["merge_bytes ({0}, {1})"]]),
    "convuwl": (2, [["widen_words ({0}, 0)", "widen_words ({0}, 1)"]]),
    "convsuslw": (4, [["narrow_longs ({0}, {1}, 0)"]]),
    "convssslw": (4, [["narrow_longs ({0}, {1}, 1)"]]),
    "mergewl": (2, [["merge_words ({0}, {1}, 0)", "merge_words ({0}, {1}, 1)"]]),
    "splitlw": (4, [["split_longs ({0}, {1}, 1)"], ["split_longs ({0}, {1}, 0)"]]),
}


class Avx2:
    name = "avx2"
    declaration = "static AVX2 void"
    register = "__m256i"
    turn = 16
    moves_pointers = False
    float_column = 0
    float_splat = "_mm256_set1_ps ({})"
    splats = {1: "_mm256_set1_epi8 ((char) {})", 2: "_mm256_set1_epi16 ((short) {})",
              4: "_mm256_set1_epi32 ((int) {})"}

    @staticmethod
    def in_lane(stem: str, bits: int, n_sources: int) -> str:
        return f"_mm256_{IN_LANE[stem][0].format(bits)} ({', '.join(['{}'] * n_sources)})"


class Neon:
    name = "neon"
    declaration = "static void"
    register = "uint16x8_t"
    turn = 8
    moves_pointers = True  # 32-bit Arm's loads take no index
    float_column = 1
    float_splat = "vdupq_n_f32 ({})"
    splats = {size: f"vdupq_n_u{8 * size} ({{}})" for size in (1, 2, 4)}

    @staticmethod
    def in_lane(stem: str, bits: int, n_sources: int) -> str:
        _, operation, is_signed = IN_LANE[stem]
        source = f"({'int' if is_signed else 'uint'}{bits}x{128 // bits}_t) {{}}"
        if "{}" in operation:
            return operation.format(source, "{}" if stem.startswith("sh") else source)
        return f"{operation}_{'s' if is_signed else 'u'}{bits} ({', '.join([source] * n_sources)})"


Target = Union[Avx2, Neon]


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


def operand(to: Target, kernel: Kernel, name: str, size: int, count: int,
            is_shift: bool = False) -> list[str]:
    """The registers of a variable, or a scalar spread over lanes of this size."""
    variable = kernel.variables.get(name, Variable("const", size, name, name))
    if variable.kind in ("dest", "source", "temp"):
        return variable.registers()
    if variable.kind == "floatparam":
        return [f"({to.register}) " + to.float_splat.format(f"{name}_")] * count
    value = variable.detail if variable.kind == "const" else f"{name}_"
    return [value if is_shift else f"({to.register}) {to.splats[size].format(value)}"] * count


def translate(to: Target, kernel: Kernel, words: list[str]) -> list[tuple[str, str]]:
    """The registers that an instruction sets, and their values."""
    opcode, *names = words[1:] if words[0] in ("x2", "x4") else words
    if opcode in RESIZING:
        size, results = RESIZING[opcode]
        sources = [register for name in names[len(results):]
                   for register in operand(to, kernel, name, size, max(size // 2, 1))]
        return [(register, value.format(*sources)) for name, values in zip(names, results)
                for register, value in zip(kernel.variables[name].registers(), values)]

    stem, size = opcode[:-1], SIZES.get(opcode[-1], 0)
    if opcode in FLOATS:
        value = FLOATS[opcode][to.float_column]
    elif stem in ("load", "loadp", "store", "copy"):
        value = "{}"
    elif stem in IN_LANE:
        value = to.in_lane(stem, 8 * size, len(names[1:]))
    else:
        sys.exit(f"{kernel.symbol}: there is no translation of {opcode}")
    targets = kernel.variables[names[0]].registers()
    columns = [operand(to, kernel, name, size, len(targets), stem.startswith("sh") and k == 1)
               for k, name in enumerate(names[1:])]
    return [(target, f"({to.register}) ({value.format(*row)})")
            for target, *row in zip(targets, *columns)]


def position(to: Target, array: Variable) -> str:
    return f"(guint8 *) {array.name}_" + ("" if to.moves_pointers else f" + {array.size} * i")


def places(to: Target, array: Variable) -> list[tuple[str, str]]:
    return [(register, f"{position(to, array)} + {2 * to.turn * k}")
            for k, register in enumerate(array.registers())]


def tail(to: Target, kernel: Kernel) -> str:
    """The last elements take one more turn, on copies. It stands apart, or every call
    would set up its stack."""
    arrays = kernel.arrays()
    name = f"{to.name}_{kernel.name}"
    arguments = [f"(void *) ends[{k}]" for k in range(len(arrays))]
    arguments += [f"{s.name}_" for s in kernel.scalars()]
    return "\n".join([
        f"{to.declaration} {name} ({kernel.parameters()});",
        f"{to.declaration} __attribute__ ((noinline))\n{name}_tail ({kernel.parameters()})\n{{",
        f"  {to.register} ends[{len(arrays)}][2] = {{ 0 }};",
        *(f"  memcpy (ends[{k}], {a.name}_, {a.size} * n);" for k, a in enumerate(arrays)),
        f"  {name} ({', '.join(arguments)}, {to.turn});",
        *(f"  memcpy ({a.name}_, ends[{k}], {a.size} * n);"
          for k, a in enumerate(kernel.of_kind("dest"))),
        "}\n"])


def translation(to: Target, kernel: Kernel) -> str:
    # The compiler drops the load of a destination that is only written.
    body = [f"{to.register} {register} = load ({place}, {array.size});"
            for array in kernel.arrays() for register, place in places(to, array)]
    body += [f"{to.register} {register};" for temp in kernel.of_kind("temp")
             for register in temp.registers()]
    for words in kernel.code:
        results = list(enumerate(translate(to, kernel, words)))
        lines = [f"{to.register} r{k} = {value};" for k, (_, value) in results]
        lines += [f"{name} = r{k};" for k, (name, _) in results]
        body.append("{ " + " ".join(lines) + " }")
    body += [f"store ({place}, {register}, {dest.size});"
             for dest in kernel.of_kind("dest") for register, place in places(to, dest)]
    body += [f"{array.name}_ = advance ({array.name}_, {to.turn * array.size});"
             for array in kernel.arrays() if to.moves_pointers]
    # A turn of the first loop covers whole cache lines of every array.
    prefetches = [f"__builtin_prefetch ({position(to, array)} + {64 * line} + "
                  "LFX_PREFETCH_DISTANCE);"
                  for array in kernel.arrays() if array.comment == "streamed"
                  for line in range(max(4 * to.turn * array.size // 64, 1))]
    step = "{\n      " + "\n      ".join(body) + f"\n      i += {to.turn};\n    }}"
    rest = [f"(void *) ({position(to, array)})" for array in kernel.arrays()]
    rest += [f"{s.name}_" for s in kernel.scalars()]
    return "\n".join([
        tail(to, kernel),
        f"{to.declaration}\n{to.name}_{kernel.name} ({kernel.parameters()})\n{{",
        f"  gssize i = 0;\n  while (i + {4 * to.turn} <= n) {{",
        *("    " + line for line in [*prefetches, *[step] * 4]),
        f"  }}\n  while (i + {to.turn} <= n)\n    {step}",
        f"  if (i < n)\n    {to.name}_{kernel.name}_tail ({', '.join(rest)}, n - (int) i);",
        "}\n"])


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

{"".join(translation(Avx2(), k) for k in kernels)}{"".join(map(guard, floats))}#endif

void {stem}_orc_init (void);
void {stem}_choose_neon (void);

void
{stem}_kernels_init (void)
{{
#ifdef LFX_HAVE_X86
  if (lfx_target == LFX_TARGET_AVX2) {{
{choose("avx2_", kernels)}  return;
  }}
#elif defined(LFX_HAVE_NEON)
  if (lfx_target == LFX_TARGET_NEON) {{
    {stem}_choose_neon ();
    return;
  }}
#endif
  orc_init ();
  {stem}_orc_init ();
{choose("lfx_orc_", kernels)}#ifdef LFX_HAVE_X86
{choose("guarded_", floats)}#endif
}}
"""


def neon_source(name: str, kernels: list[Kernel]) -> str:
    """A file of its own, since 32-bit Arm needs flags that the rest must not have."""
    stem = f"lfx_{name.replace('-', '_')}"
    choices = "".join(f"  {stem}_{k.name} = neon_{k.name};\n" for k in kernels)
    return f"""#include "{name}-kernels.h"
#include "dsp/simd/neon-opcodes.h"
#include "dsp/target.h"

{"".join(translation(Neon(), k) for k in kernels)}
void
{stem}_choose_neon (void)
{{
{choices}}}
"""


def main() -> None:
    orc_path, header_path, source_path, neon_path = map(Path, sys.argv[1:])
    kernels = parse(orc_path.read_text(encoding="utf-8"))
    header_path.write_text(header(orc_path.stem, kernels), encoding="utf-8")
    source_path.write_text(source(orc_path.stem, kernels), encoding="utf-8")
    neon_path.write_text(neon_source(orc_path.stem, kernels), encoding="utf-8")


if __name__ == "__main__":
    main()
