/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* vector.h's operations in AVX2. */
#pragma once

#include <immintrin.h>

#define LFX_VARIANT(name) name##_avx2
#define VEC_SHUFFLES TRUE

#define VEC_CALL(intrinsic, a, b) intrinsic ((__m256i) (a), (__m256i) (b))

#define vec_shuffle(v, picks) \
  ((VecWords) VEC_CALL (_mm256_shuffle_epi8, v, picks))
#define vec_weigh_pairs(v, weights) \
  ((VecWords) VEC_CALL (_mm256_maddubs_epi16, v, weights))
#define vec_mulhi(a, b) ((VecWords) VEC_CALL (_mm256_mulhi_epu16, a, b))
#define vec_mulhi_round(a, b) ((VecWords) VEC_CALL (_mm256_mulhrs_epi16, a, b))
#define vec_pack_bytes(a, b) ((VecWords) VEC_CALL (_mm256_packus_epi16, a, b))
#define vec_average(a, b) ((VecWords) VEC_CALL (_mm256_avg_epu16, a, b))
#define vec_less(a, b) ((VecWords) VEC_CALL (_mm256_subs_epu16, a, b))
#define vec_any(mask) (_mm256_movemask_epi8 ((__m256i) (mask)) != 0)
#define vec_min_shorts(a, b) ((VecShorts) VEC_CALL (_mm256_min_epi16, a, b))
#define vec_max_shorts(a, b) ((VecShorts) VEC_CALL (_mm256_max_epi16, a, b))
#define vec_min_ints(a, b) ((VecInts) VEC_CALL (_mm256_min_epi32, a, b))
#define vec_max_ints(a, b) ((VecInts) VEC_CALL (_mm256_max_epi32, a, b))
#define vec_sign_bits(ints) ((guint) _mm256_movemask_ps ((__m256) (ints)))

VEC_INLINE VecWords
vec_load_blocks (const void *first, const void *second)
{
  return (VecWords) _mm256_loadu2_m128i (second, first);
}

VEC_INLINE void
vec_store_blocks (void *first, void *second, VecWords value)
{
  _mm256_storeu2_m128i (second, first, (__m256i) value);
}

VEC_INLINE void
vec_store_bytes (void *to, VecWords value)
{
  _mm_storeu_si128 (to,
      _mm_packus_epi16 (_mm256_castsi256_si128 ((__m256i) value),
          _mm256_extracti128_si256 ((__m256i) value, 1)));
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
  const VecWords firsts = (VecWords) _mm256_setr_m128i (_mm_set1_epi16 (0x0100),
      _mm_set1_epi16 (0x0504));
  __m256i both = _mm256_broadcastq_epi64 (_mm_loadl_epi64 (pairs));

  *a = vec_shuffle (both, vec_opaque (firsts));
  *b = vec_shuffle (both, vec_opaque (firsts + 0x0202));
}

VEC_INLINE VecWords
vec_shuffle_or_zero (VecWords value, VecWords picks)
{
  return vec_shuffle (value,
      VEC_CALL (_mm256_adds_epu8, picks, vec_opaque (vec_splat (0x7070))));
}

VEC_INLINE VecWords
vec_zip_bytes (VecWords a, VecWords b, gboolean high)
{
  return (VecWords) (high ? VEC_CALL (_mm256_unpackhi_epi8, a, b)
                          : VEC_CALL (_mm256_unpacklo_epi8, a, b));
}

VEC_INLINE VecWords
vec_zip_words (VecWords a, VecWords b, gboolean high)
{
  return (VecWords) (high ? VEC_CALL (_mm256_unpackhi_epi16, a, b)
                          : VEC_CALL (_mm256_unpacklo_epi16, a, b));
}

VEC_INLINE VecWords
vec_select (VecWords mask, VecWords a, VecWords b)
{
  return (
      VecWords) _mm256_blendv_epi8 ((__m256i) b, (__m256i) a, (__m256i) mask);
}
