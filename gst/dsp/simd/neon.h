/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* vector.h's operations in the NEON of aarch64. */
#pragma once

#include <arm_neon.h>

#define LFX_VARIANT(name) name##_neon
#define VEC_SHUFFLES TRUE

#define VEC_CALL(intrinsic, type, a, b) intrinsic ((type) (a), (type) (b))

#define vec_load_blocks(first, second) ((void) (second), vec_load (first))
#define vec_store_blocks(first, second, v) \
  ((void) (second), vec_store (first, v))
#define vec_shuffle(v, picks) \
  ((VecWords) VEC_CALL (vqtbl1q_u8, uint8x16_t, v, picks))
#define vec_shuffle_or_zero vec_shuffle
#define vec_mulhi_round(a, b) \
  ((VecWords) VEC_CALL (vqrdmulhq_s16, int16x8_t, a, b))
#define vec_pack_bytes(a, b) \
  ((VecWords) vqmovun_high_s16 (vqmovun_s16 ((int16x8_t) (a)), (int16x8_t) (b)))
#define vec_average(a, b) ((VecWords) VEC_CALL (vrhaddq_u16, uint16x8_t, a, b))
#define vec_less(a, b) ((VecWords) VEC_CALL (vqsubq_u16, uint16x8_t, a, b))
#define vec_any(mask) \
  (vget_lane_u64 ((uint64x1_t) vmovn_u16 ((uint16x8_t) (mask)), 0) != 0)
#define vec_min_shorts(a, b) ((VecShorts) VEC_CALL (vminq_s16, int16x8_t, a, b))
#define vec_max_shorts(a, b) ((VecShorts) VEC_CALL (vmaxq_s16, int16x8_t, a, b))
#define vec_min_ints(a, b) ((VecInts) VEC_CALL (vminq_s32, int32x4_t, a, b))
#define vec_max_ints(a, b) ((VecInts) VEC_CALL (vmaxq_s32, int32x4_t, a, b))
#define vec_opaque(constant) (constant)

VEC_INLINE void
vec_splat_pairs (const void *pairs, VecWords *a, VecWords *b)
{
  uint16x8x2_t both = vld2q_dup_u16 (pairs);

  *a = both.val[0];
  *b = both.val[1];
}

VEC_INLINE VecWords
vec_zip_bytes (VecWords a, VecWords b, gboolean high)
{
  return (VecWords) (high ? VEC_CALL (vzip2q_u8, uint8x16_t, a, b)
                          : VEC_CALL (vzip1q_u8, uint8x16_t, a, b));
}

VEC_INLINE VecWords
vec_zip_words (VecWords a, VecWords b, gboolean high)
{
  return high ? vzip2q_u16 (a, b) : vzip1q_u16 (a, b);
}

VEC_INLINE VecWords
vec_weigh_pairs (VecWords value, VecWords weights)
{
  uint8x16_t a = (uint8x16_t) value, b = (uint8x16_t) weights;

  return vpaddq_u16 (vmull_u8 (vget_low_u8 (a), vget_low_u8 (b)),
      vmull_high_u8 (a, b));
}

VEC_INLINE VecWords
vec_mulhi (VecWords a, VecWords b)
{
  return VEC_CALL (vuzp2q_u16, uint16x8_t,
      vmull_u16 (vget_low_u16 (a), vget_low_u16 (b)), vmull_high_u16 (a, b));
}

VEC_INLINE VecWords
vec_select (VecWords mask, VecWords a, VecWords b)
{
  return vbslq_u16 (mask, a, b);
}

VEC_INLINE guint
vec_sign_bits (VecInts ints)
{
  return (guint) vaddvq_s32 ((ints >> 31) & (VecInts){ 1, 2, 4, 8 });
}
