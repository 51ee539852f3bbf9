/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What make_kernel_table.py builds its AVX2 translations of ORC opcodes from.
 */
#pragma once

#include <glib.h>
#include <immintrin.h>
#include <string.h>

#define AVX2 __attribute__ ((target ("avx2")))
#define AVX2_INLINE \
  static inline __attribute__ ((target ("avx2"), always_inline))

AVX2_INLINE __m256i
load (const void *from, gint element_size)
{
  return element_size == 1 ? _mm256_castsi128_si256 (_mm_loadu_si128 (from))
                           : _mm256_loadu_si256 (from);
}

AVX2_INLINE void
store (void *to, __m256i value, gint element_size)
{
  if (element_size == 1)
    _mm_storeu_si128 (to, _mm256_castsi256_si128 (value));
  else
    _mm256_storeu_si256 (to, value);
}

/* Packing and unpacking work within each half; this swaps the two middle
 * quarters to make up for it. */
AVX2_INLINE __m256i
in_order (__m256i value)
{
  return _mm256_permute4x64_epi64 (value, 0xd8);
}

AVX2_INLINE __m256i
widen_bytes (__m256i bytes)
{
  return _mm256_cvtepu8_epi16 (_mm256_castsi256_si128 (bytes));
}

AVX2_INLINE __m256i
narrow_words (__m256i words)
{
  return _mm256_castsi128_si256 (
      _mm_packus_epi16 (_mm256_castsi256_si128 (words),
          _mm256_extracti128_si256 (words, 1)));
}

AVX2_INLINE __m256i
narrow_longs (__m256i first, __m256i second, gboolean to_signed)
{
  return in_order (to_signed ? _mm256_packs_epi32 (first, second)
                             : _mm256_packus_epi32 (first, second));
}

AVX2_INLINE __m256i
swap_bytes (__m256i words)
{
  return _mm256_slli_epi16 (words, 8) | _mm256_srli_epi16 (words, 8);
}

AVX2_INLINE __m256i
merge_bytes (__m256i even, __m256i odd)
{
  return _mm256_unpacklo_epi8 (in_order (even), in_order (odd));
}

AVX2_INLINE __m256i
widen_words (__m256i words, gboolean second)
{
  return _mm256_cvtepu16_epi32 (second ? _mm256_extracti128_si256 (words, 1)
                                       : _mm256_castsi256_si128 (words));
}

AVX2_INLINE __m256i
merge_words (__m256i even, __m256i odd, gboolean second)
{
  return second ? _mm256_unpackhi_epi16 (in_order (even), in_order (odd))
                : _mm256_unpacklo_epi16 (in_order (even), in_order (odd));
}

AVX2_INLINE __m256i
split_longs (__m256i first, __m256i second, gboolean odd)
{
  const __m256i sorting = _mm256_broadcastsi128_si256 (
      _mm_setr_epi8 (0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15));

  first = _mm256_shuffle_epi8 (first, sorting);
  second = _mm256_shuffle_epi8 (second, sorting);
  return in_order (odd ? _mm256_unpackhi_epi64 (first, second)
                       : _mm256_unpacklo_epi64 (first, second));
}
