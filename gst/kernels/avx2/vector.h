/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Short names for the AVX2 operations that the kernels use most. Arithmetic is
 * on 16-bit words. */
#pragma once

#include "kernels/avx2.h"

#include <immintrin.h>

typedef __m256i Vector;

#define add _mm256_add_epi16
#define subtract _mm256_sub_epi16
#define add_saturating _mm256_adds_epu16
#define subtract_saturating _mm256_subs_epu16
#define mullo _mm256_mullo_epi16
#define mulhi _mm256_mulhi_epu16
#define average _mm256_avg_epu16
#define shift_left _mm256_slli_epi16
#define shift_right _mm256_srli_epi16
#define bit_and _mm256_and_si256
#define bit_xor _mm256_xor_si256
#define shuffle _mm256_shuffle_epi8
#define ZERO _mm256_setzero_si256 ()

/* The same 16 bytes in both lanes. */
#define BYTES(...) _mm256_setr_epi8 (__VA_ARGS__, __VA_ARGS__)

/* Lets a constant argument choose a loop at compile time. */
#define SPECIALISED static inline __attribute__ ((always_inline))

static inline Vector
splat (int word)
{
  return _mm256_set1_epi16 ((short) word);
}

/* Hides a constant's value, or GCC builds it again in every turn of a loop and
 * multiplies by it with shifts. */
static inline Vector
pinned (Vector constant)
{
  __asm__("" : "+x"(constant));
  return constant;
}

static inline Vector
load (const void *from)
{
  return _mm256_loadu_si256 (from);
}

static inline Vector
load_lanes (const void *low, const void *high)
{
  return _mm256_loadu2_m128i (high, low);
}

static inline Vector
load_bytes_as_words (const guint8 *from)
{
  return _mm256_cvtepu8_epi16 (_mm_loadu_si128 ((const void *) from));
}

static inline void
store (void *to, Vector value)
{
  _mm256_storeu_si256 (to, value);
}

/* Packing works within each lane; this puts its quarters back in order. */
static inline Vector
in_order (Vector packed)
{
  return _mm256_permute4x64_epi64 (packed, 0xd8);
}

static inline Vector
words_to_bytes (Vector first, Vector second)
{
  return in_order (_mm256_packus_epi16 (first, second));
}

#define EACH_LANE_0_TO_7 \
  _mm256_setr_epi16 (0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7)

/* @weight is in 1/32768. */
static inline Vector
lerp_levels (Vector a, Vector b, Vector weight)
{
  return add (a, _mm256_mulhrs_epi16 (subtract (b, a), weight));
}
