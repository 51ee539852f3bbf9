/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* vector.h's operations, a lane at a time. */
#pragma once

#define LFX_VARIANT(name) name##_c
#define VEC_SHUFFLES FALSE

#define vec_load_blocks(first, second) ((void) (second), vec_load (first))
#define vec_store_blocks(first, second, v) \
  ((void) (second), vec_store (first, v))
#define vec_opaque(constant) (constant)

VEC_INLINE void
vec_splat_pairs (const void *pairs, VecWords *a, VecWords *b)
{
  guint16 pair[2];

  memcpy (pair, pairs, sizeof pair);
  *a = vec_splat (pair[0]);
  *b = vec_splat (pair[1]);
}

VEC_INLINE VecWords
vec_shuffle_or_zero (VecWords value, VecWords picks)
{
  const VecBytes from = (VecBytes) value, at = (VecBytes) picks;
  guint8 result[16];

  for (gint i = 0; i < 16; i++)
    result[i] = at[i] < 16 ? from[at[i]] : 0;
  return vec_load (result);
}

VEC_INLINE VecWords
vec_shuffle (VecWords value, VecWords picks)
{
  return vec_shuffle_or_zero (value, picks);
}

VEC_INLINE VecWords
vec_zip_bytes (VecWords a, VecWords b, gboolean high)
{
  guint8 result[16];

  for (gint i = 0; i < 16; i++)
    result[i] = ((VecBytes) (i % 2 ? b : a))[i / 2 + 8 * high];
  return vec_load (result);
}

VEC_INLINE VecWords
vec_zip_words (VecWords a, VecWords b, gboolean high)
{
  guint16 result[8];

  for (gint i = 0; i < 8; i++)
    result[i] = (i % 2 ? b : a)[i / 2 + 4 * high];
  return vec_load (result);
}

VEC_INLINE VecWords
vec_weigh_pairs (VecWords value, VecWords weights)
{
  return (value & 0xff) * (weights & 0xff) + (value >> 8) * (weights >> 8);
}

VEC_INLINE VecWords
vec_mulhi (VecWords a, VecWords b)
{
  for (gint i = 0; i < 8; i++)
    a[i] = (guint32) a[i] * b[i] >> 16;
  return a;
}

VEC_INLINE VecWords
vec_mulhi_round (VecWords a, VecWords b)
{
  for (gint i = 0; i < 8; i++)
    a[i] = ((gint16) a[i] * (gint16) b[i] + 0x4000) >> 15;
  return a;
}

VEC_INLINE VecWords
vec_select (VecWords mask, VecWords a, VecWords b)
{
  return (mask & a) | (~mask & b);
}

VEC_INLINE VecWords
vec_pack_bytes (VecWords a, VecWords b)
{
  guint8 result[16];

  for (gint i = 0; i < 16; i++)
    result[i] = CLAMP ((gint16) (i < 8 ? a : b)[i % 8], 0, 255);
  return vec_load (result);
}

VEC_INLINE void
vec_store_bytes (void *to, VecWords value)
{
  const VecWords bytes = vec_pack_bytes (value, value);

  memcpy (to, &bytes, VEC_WORDS);
}

VEC_INLINE VecWords
vec_average (VecWords a, VecWords b)
{
  return (a | b) - ((a ^ b) >> 1);
}

VEC_INLINE VecWords
vec_less (VecWords a, VecWords b)
{
  return (a - b) & (VecWords) (a > b);
}

VEC_INLINE gboolean
vec_any (VecShorts mask)
{
  const VecInts ints = (VecInts) mask;

  return (ints[0] | ints[1] | ints[2] | ints[3]) != 0;
}

VEC_INLINE VecShorts
vec_min_shorts (VecShorts a, VecShorts b)
{
  return b ^ ((a ^ b) & (a < b));
}

VEC_INLINE VecShorts
vec_max_shorts (VecShorts a, VecShorts b)
{
  return b ^ ((a ^ b) & (a > b));
}

VEC_INLINE VecInts
vec_min_ints (VecInts a, VecInts b)
{
  return b ^ ((a ^ b) & (a < b));
}

VEC_INLINE VecInts
vec_max_ints (VecInts a, VecInts b)
{
  return b ^ ((a ^ b) & (a > b));
}

VEC_INLINE guint
vec_sign_bits (VecInts ints)
{
  guint bits = 0;

  for (gint i = 0; i < 4; i++)
    bits |= (guint) (ints[i] < 0) << i;
  return bits;
}
