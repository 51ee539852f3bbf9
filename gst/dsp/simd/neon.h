/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* vector.h's operations in NEON, for aarch64 and 32-bit Arm. */
#pragma once

#include <arm_neon.h>

#define LFX_VARIANT(name) name##_neon
#define VEC_SHUFFLES TRUE

#define VEC_CALL(intrinsic, type, a, b) intrinsic ((type) (a), (type) (b))

#define vec_load_blocks(first, second) ((void) (second), vec_load (first))
#define vec_store_blocks(first, second, v) \
  ((void) (second), vec_store (first, v))
#define vec_store_bytes(to, v) vst1_u8 (to, vqmovun_s16 ((int16x8_t) (v)))
#define vec_shuffle(v, picks) \
  ((VecWords) VEC_CALL (neon_look_up, uint8x16_t, v, picks))
#define vec_shuffle_or_zero vec_shuffle
#define vec_mulhi_round(a, b) \
  ((VecWords) VEC_CALL (vqrdmulhq_s16, int16x8_t, a, b))
#define vec_pack_bytes(a, b)                              \
  ((VecWords) vcombine_u8 (vqmovun_s16 ((int16x8_t) (a)), \
      vqmovun_s16 ((int16x8_t) (b))))
#define vec_average(a, b) ((VecWords) VEC_CALL (vrhaddq_u16, uint16x8_t, a, b))
#define vec_less(a, b) ((VecWords) VEC_CALL (vqsubq_u16, uint16x8_t, a, b))
#define vec_any(mask) \
  (vget_lane_u64 ((uint64x1_t) vmovn_u16 ((uint16x8_t) (mask)), 0) != 0)
#define vec_min_shorts(a, b) ((VecShorts) VEC_CALL (vminq_s16, int16x8_t, a, b))
#define vec_max_shorts(a, b) ((VecShorts) VEC_CALL (vmaxq_s16, int16x8_t, a, b))
#define vec_min_ints(a, b) ((VecInts) VEC_CALL (vminq_s32, int32x4_t, a, b))
#define vec_max_ints(a, b) ((VecInts) VEC_CALL (vmaxq_s32, int32x4_t, a, b))
#define vec_opaque(constant) (constant)

#ifdef __aarch64__
#define neon_look_up vqtbl1q_u8
#define neon_sum vaddvq_s32

VEC_INLINE VecWords
vec_mulhi (VecWords a, VecWords b)
{
  return VEC_CALL (vuzp2q_u16, uint16x8_t,
      vmull_u16 (vget_low_u16 (a), vget_low_u16 (b)), vmull_high_u16 (a, b));
}

VEC_INLINE int16x8_t
neon_mulhi_signed (int16x8_t a, int16x8_t b)
{
  return VEC_CALL (vuzp2q_s16, int16x8_t,
      vmull_s16 (vget_low_s16 (a), vget_low_s16 (b)), vmull_high_s16 (a, b));
}

VEC_INLINE VecWords
vec_weigh_pairs (VecWords value, VecWords weights)
{
  uint8x16_t a = (uint8x16_t) value, b = (uint8x16_t) weights;

  return vpaddq_u16 (vmull_u8 (vget_low_u8 (a), vget_low_u8 (b)),
      vmull_high_u8 (a, b));
}

VEC_INLINE void
vec_splat_pairs (const void *pairs, VecWords *a, VecWords *b)
{
  uint16x8x2_t both = vld2q_dup_u16 (pairs);

  *a = both.val[0];
  *b = both.val[1];
}
#else
/* Here a vector is two registers, which %e and %f name. Given intrinsics, GCC
 * copies each before it works on it. */
#define NEON_MULTIPLY(type, finish, result, a, b)     \
  G_STMT_START                                        \
  {                                                   \
    VecWords spare;                                   \
    __asm__("vmull." type " %q1, %e2, %e3\n\t"        \
            "vmull." type " %q0, %f2, %f3\n\t" finish \
            : "=w"(result), "=&w"(spare)              \
            : "w"(a), "w"(b));                        \
  }                                                   \
  G_STMT_END

VEC_INLINE VecWords
vec_mulhi (VecWords a, VecWords b)
{
  NEON_MULTIPLY ("u16", "vuzp.16 %q1, %q0", a, a, b);
  return a;
}

VEC_INLINE int16x8_t
neon_mulhi_signed (int16x8_t a, int16x8_t b)
{
  NEON_MULTIPLY ("s16", "vuzp.16 %q1, %q0", a, a, b);
  return a;
}

VEC_INLINE VecWords
vec_weigh_pairs (VecWords value, VecWords weights)
{
  NEON_MULTIPLY ("u8", "vpadd.i16 %f0, %e0, %f0\n\tvpadd.i16 %e0, %e1, %f1",
      value, value, weights);
  return value;
}

VEC_INLINE uint8x16_t
neon_look_up (uint8x16_t table, uint8x16_t picks)
{
  uint8x16_t found;

  __asm__("vtbl.8 %e0, {%e1, %f1}, %e2\n\t"
          "vtbl.8 %f0, {%e1, %f1}, %f2"
          : "=&w"(found)
          : "w"(table), "w"(picks));
  return found;
}

VEC_INLINE gint32
neon_sum (int32x4_t ints)
{
  const int32x2_t two = vadd_s32 (vget_low_s32 (ints), vget_high_s32 (ints));

  return vget_lane_s32 (vpadd_s32 (two, two), 0);
}

VEC_INLINE void
vec_splat_pairs (const void *pairs, VecWords *a, VecWords *b)
{
  *a = vld1q_dup_u16 (pairs);
  *b = vld1q_dup_u16 ((const guint16 *) pairs + 1);
}
#endif

VEC_INLINE VecWords
vec_zip_bytes (VecWords a, VecWords b, gboolean high)
{
  return (VecWords) VEC_CALL (vzipq_u8, uint8x16_t, a, b).val[high != 0];
}

VEC_INLINE VecWords
vec_zip_words (VecWords a, VecWords b, gboolean high)
{
  return vzipq_u16 (a, b).val[high != 0];
}

VEC_INLINE VecWords
vec_select (VecWords mask, VecWords a, VecWords b)
{
  return vbslq_u16 (mask, a, b);
}

VEC_INLINE guint
vec_sign_bits (VecInts ints)
{
  return (guint) neon_sum ((ints >> 31) & (VecInts){ 1, 2, 4, 8 });
}
