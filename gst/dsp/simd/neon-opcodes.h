/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What make_kernel_table.py builds its NEON translations of ORC opcodes from.
 */
#pragma once

#include "dsp/simd/vector.h"

#define mulhi_u16 vec_mulhi
#define mulhi_s16 neon_mulhi_signed

VEC_INLINE uint16x8_t
in_low_half (uint8x8_t bytes)
{
  return (uint16x8_t) vcombine_u8 (bytes, vdup_n_u8 (0));
}

VEC_INLINE uint16x8_t
load (const void *from, gint element_size)
{
  return element_size == 1 ? in_low_half (vld1_u8 (from))
                           : (uint16x8_t) vec_load (from);
}

VEC_INLINE void
store (void *to, uint16x8_t value, gint element_size)
{
  if (element_size == 1)
    vst1_u8 (to, vget_low_u8 ((uint8x16_t) value));
  else
    vec_store (to, value);
}

VEC_INLINE void *
advance (const void *pointer, gint bytes)
{
  pointer = (const guint8 *) pointer + bytes;
#ifndef __aarch64__
  /* Hidden from GCC, so that the step joins the load instead of an index. */
  __asm__("" : "+r"(pointer));
#endif
  return (void *) pointer;
}

VEC_INLINE uint16x8_t
widen_bytes (uint16x8_t bytes)
{
  return vmovl_u8 (vget_low_u8 ((uint8x16_t) bytes));
}

VEC_INLINE uint16x8_t
narrow_words (uint16x8_t words)
{
  return in_low_half (vqmovun_s16 ((int16x8_t) words));
}

VEC_INLINE uint16x8_t
narrow_longs (uint16x8_t first, uint16x8_t second, gboolean to_signed)
{
  const int32x4_t a = (int32x4_t) first, b = (int32x4_t) second;

  return to_signed ? (uint16x8_t) vcombine_s16 (vqmovn_s32 (a), vqmovn_s32 (b))
                   : vcombine_u16 (vqmovun_s32 (a), vqmovun_s32 (b));
}

VEC_INLINE uint16x8_t
swap_bytes (uint16x8_t words)
{
  return (uint16x8_t) vrev16q_u8 ((uint8x16_t) words);
}

VEC_INLINE uint16x8_t
merge_bytes (uint16x8_t even, uint16x8_t odd)
{
  return vec_zip_bytes (even, odd, FALSE);
}

VEC_INLINE uint16x8_t
widen_words (uint16x8_t words, gboolean second)
{
  return (uint16x8_t) vmovl_u16 (
      second ? vget_high_u16 (words) : vget_low_u16 (words));
}

VEC_INLINE uint16x8_t
merge_words (uint16x8_t even, uint16x8_t odd, gboolean second)
{
  return vec_zip_words (even, odd, second);
}

VEC_INLINE uint16x8_t
split_longs (uint16x8_t first, uint16x8_t second, gboolean odd)
{
  return vuzpq_u16 (first, second).val[odd != 0];
}
