/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* vector.h's operations in SSE4.1. */
#pragma once

#include <smmintrin.h>

#define LFX_VARIANT(name) name##_sse4
#define VEC_SHUFFLES TRUE

#define VEC_CALL(intrinsic, a, b) intrinsic ((__m128i) (a), (__m128i) (b))

#define vec_load_blocks(first, second) ((void) (second), vec_load (first))
#define vec_store_blocks(first, second, v) \
  ((void) (second), vec_store (first, v))
#define vec_shuffle(v, picks) ((VecWords) VEC_CALL (_mm_shuffle_epi8, v, picks))
#define vec_weigh_pairs(v, weights) \
  ((VecWords) VEC_CALL (_mm_maddubs_epi16, v, weights))
#define vec_mulhi(a, b) ((VecWords) VEC_CALL (_mm_mulhi_epu16, a, b))
#define vec_mulhi_round(a, b) ((VecWords) VEC_CALL (_mm_mulhrs_epi16, a, b))
#define vec_pack_bytes(a, b) ((VecWords) VEC_CALL (_mm_packus_epi16, a, b))
#define vec_average(a, b) ((VecWords) VEC_CALL (_mm_avg_epu16, a, b))
#define vec_less(a, b) ((VecWords) VEC_CALL (_mm_subs_epu16, a, b))
#define vec_any(mask) (_mm_movemask_epi8 ((__m128i) (mask)) != 0)
#define vec_min_shorts(a, b) ((VecShorts) VEC_CALL (_mm_min_epi16, a, b))
#define vec_max_shorts(a, b) ((VecShorts) VEC_CALL (_mm_max_epi16, a, b))
#define vec_min_ints(a, b) ((VecInts) VEC_CALL (_mm_min_epi32, a, b))
#define vec_max_ints(a, b) ((VecInts) VEC_CALL (_mm_max_epi32, a, b))
#define vec_sign_bits(ints) ((guint) _mm_movemask_ps ((__m128) (ints)))

VEC_INLINE void
vec_store_bytes (void *to, VecWords value)
{
  _mm_storel_epi64 (to, (__m128i) vec_pack_bytes (value, value));
}

VEC_INLINE VecWords
vec_opaque (VecWords constant)
{
  __asm__("" : "+x"(constant));
  return constant;
}

VEC_INLINE void
vec_splat_pairs (const void *pairs, VecWords *a, VecWords *b)
{
  gint32 pair;

  memcpy (&pair, pairs, sizeof pair);

  __m128i both = _mm_shufflelo_epi16 (_mm_cvtsi32_si128 (pair), 0x50);
  *a = (VecWords) _mm_shuffle_epi32 (both, 0x00);
  *b = (VecWords) _mm_shuffle_epi32 (both, 0x55);
}

VEC_INLINE VecWords
vec_shuffle_or_zero (VecWords value, VecWords picks)
{
  return vec_shuffle (value,
      VEC_CALL (_mm_adds_epu8, picks, vec_splat (0x7070)));
}

VEC_INLINE VecWords
vec_zip_bytes (VecWords a, VecWords b, gboolean high)
{
  return (VecWords) (high ? VEC_CALL (_mm_unpackhi_epi8, a, b)
                          : VEC_CALL (_mm_unpacklo_epi8, a, b));
}

VEC_INLINE VecWords
vec_zip_words (VecWords a, VecWords b, gboolean high)
{
  return (VecWords) (high ? VEC_CALL (_mm_unpackhi_epi16, a, b)
                          : VEC_CALL (_mm_unpacklo_epi16, a, b));
}

VEC_INLINE VecWords
vec_select (VecWords mask, VecWords a, VecWords b)
{
  return (VecWords) _mm_blendv_epi8 ((__m128i) b, (__m128i) a, (__m128i) mask);
}
