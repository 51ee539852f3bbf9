/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The vector vocabulary, for what ORC cannot express. A source in
 * vector_sources is compiled once for each target.
 *
 * A vector is VEC_BLOCKS blocks of 16 bytes. C's operators work on each lane,
 * and a cast keeps the bits. Each target's header adds these:
 *
 *   vec_load_blocks (a, b)       block 0 from a, and block 1, if any, from b
 *   vec_store_blocks (a, b, v)   the reverse
 *   vec_store_bytes (p, v)       a byte for each signed word, saturating
 *   vec_splat_pairs (p, &a, &b)  fills block k of a and b with p[2k], p[2k + 1]
 *   vec_shuffle (v, picks)       bytes 0 to 15 of the same block
 *   vec_shuffle_or_zero (v, picks)  the same, and 0 for any other pick
 *   vec_zip_bytes, vec_zip_words (a, b, high)  interleave halves of each block
 *   vec_weigh_pairs (v, weights) the sum of each word's bytes times weights,
 *                                which are under 128 together
 *   vec_mulhi (a, b)             a b >> 16
 *   vec_mulhi_round (a, b)       (a b + 0x4000) >> 15, signed
 *   vec_select (mask, a, b)      a where a lane of mask is all ones, else b
 *   vec_pack_bytes (a, b)        undoes vec_zip_bytes with 0, saturating
 *   vec_average (a, b)           (a + b + 1) >> 1
 *   vec_less (a, b)              a - b, or 0 if b is more
 *   vec_any (mask)               whether any lane of mask is all ones
 *   vec_min_shorts, vec_max_shorts, vec_min_ints, vec_max_ints (a, b)
 *   vec_sign_bits (ints)         bit k is the sign of lane k
 *   vec_opaque (constant)        hides its value, or GCC would build it again
 *                                in each turn of a loop
 */
#pragma once

#include <glib.h>
#include <string.h>

#ifdef LFX_FOR_AVX2
#define VEC_BLOCKS 2
#else
#define VEC_BLOCKS 1
#endif

enum {
  VEC_WORDS = 8 * VEC_BLOCKS,
  VEC_INTS = 4 * VEC_BLOCKS
};

typedef guint8 VecBytes __attribute__ ((vector_size (16 * VEC_BLOCKS)));
typedef guint16 VecWords __attribute__ ((vector_size (16 * VEC_BLOCKS)));
typedef gint16 VecShorts __attribute__ ((vector_size (16 * VEC_BLOCKS)));
typedef gint32 VecInts __attribute__ ((vector_size (16 * VEC_BLOCKS)));

/* Always inlined, so that a constant argument chooses code at compile time. */
#define VEC_INLINE static inline __attribute__ ((always_inline))

/* A loop over a few vectors, which is always unrolled so that they stay in
 * registers. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares i */
#define VEC_EACH(i, n) _Pragma ("GCC unroll 4") for (gssize i = 0; i < (n); i++)

/* An initialiser that has the same lanes in each block. */
#if VEC_BLOCKS == 2
#define VEC_EACH_BLOCK(...)  \
  {                          \
    __VA_ARGS__, __VA_ARGS__ \
  }
#else
#define VEC_EACH_BLOCK(...) \
  {                         \
    __VA_ARGS__             \
  }
#endif

VEC_INLINE VecWords
vec_load (const void *from)
{
  VecWords value;

  memcpy (&value, from, sizeof value);
  return value;
}

VEC_INLINE void
vec_store (void *to, VecWords value)
{
  memcpy (to, &value, sizeof value);
}

VEC_INLINE VecWords
vec_splat (gint word)
{
  return (VecWords){ 0 } + (guint16) word;
}

VEC_INLINE VecInts
vec_splat_int (gint32 value)
{
  return (VecInts){ 0 } + value;
}

/* Each also defines LFX_VARIANT, which names a function for its target, and
 * VEC_SHUFFLES, which says whether a shuffle beats reading sample by sample. */
#if defined(LFX_FOR_AVX2)
#include "dsp/simd/avx2.h"
#elif defined(LFX_FOR_SSE4)
#include "dsp/simd/sse4.h"
#elif defined(LFX_FOR_NEON)
#include "dsp/simd/neon.h"
#else
#include "dsp/simd/plain-c.h"
#endif

/* From a to b, which are under 0x8000, by @weight / 0x8000. */
VEC_INLINE VecWords
vec_lerp (VecWords a, VecWords b, VecWords weight)
{
  return a + vec_mulhi_round (b - a, weight);
}

/* A quarter of the way from @own to @neighbour, as a cell's pixels are. */
VEC_INLINE VecWords
vec_approach (VecWords own, VecWords neighbour)
{
  return vec_average (vec_average (neighbour, own), own);
}
