/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Eight samples that lie close together come from one load and a shuffle. */
#include "dsp/resample.h"

#include "dsp/simd/vector.h"

/* A vector of positions, each relative to the first sample of its block. */
typedef struct {
  VecWords fraction, advance;
  VecShorts step_fraction; /* of i step, with the sign bit flipped */
  VecWords step_bytes; /* the shuffle that the whole part of i step gives */
  VecWords carry_bytes; /* what one more sample adds to that shuffle */
} Cursor;

VEC_INLINE Cursor
cursor_new (gint x, gint step, gint sample_size)
{
  static const guint16 lanes[] = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13,
    14, 15 };
  const VecWords all = vec_load (lanes), lane = all & 7;
  const VecWords whole =
      vec_mulhi (lane, vec_splat (step)) + lane * vec_splat (step >> 16);
  const VecWords carry_bytes = vec_opaque (vec_splat (0x0101 * sample_size));

  return (Cursor){
    .fraction = vec_splat (x) + all * vec_splat (step),
    .advance = vec_splat (VEC_WORDS * step),
    .step_fraction = (VecShorts) ((lane * vec_splat (step)) ^ 0x8000),
    .step_bytes = whole * carry_bytes + 0x0100,
    .carry_bytes = carry_bytes,
  };
}

/* A fraction below that of i step alone has carried into the next sample. */
VEC_INLINE VecWords
cursor_picks (const Cursor *cursor)
{
  VecShorts carried =
      cursor->step_fraction > (VecShorts) (cursor->fraction ^ 0x8000);

  return cursor->step_bytes + ((VecWords) carried & cursor->carry_bytes);
}

void
LFX_VARIANT (lfx_interpolate_bytes) (guint16 *out, const guint8 *bytes, gint x,
    gint step, gint n)
{
  gssize position = x;

  if (!VEC_SHUFFLES || step >= 2 << 16) {
    for (gssize i = 0; i < n; i++, position += step) {
      const guint8 *at = bytes + (position >> 16);

      out[i] = (at[0] << 6) + (at[1] - at[0]) * (gint) (position >> 10 & 63);
    }
    return;
  }

  const VecWords toward_second = vec_opaque (vec_splat (255));
  Cursor cursor = cursor_new (x, step, 1);
  for (gssize i = 0; i < n;
       i += VEC_WORDS, position += VEC_WORDS * (gssize) step) {
    VecWords window = vec_load_blocks (bytes + (position >> 16),
        bytes + ((position + 8 * (gssize) step) >> 16));

    vec_store (out + i,
        vec_weigh_pairs (vec_shuffle (window, cursor_picks (&cursor)),
            (cursor.fraction >> 10) * toward_second + 64));
    cursor.fraction += cursor.advance;
  }
}

/* @n_windows of 8 words cover a block's samples. Writes whole vectors. */
VEC_INLINE void
resample_windows (guint16 *out, const guint16 *words, gssize x, gssize step,
    gint n, gssize n_windows)
{
  Cursor cursor = cursor_new ((gint) x, (gint) step, 2);

  for (gssize i = 0; i + VEC_WORDS <= n;
       i += VEC_WORDS, x += VEC_WORDS * step) {
    const guint16 *first = words + (x >> 16),
                  *second = words + ((x + 8 * step) >> 16);
    VecWords picks = cursor_picks (&cursor), ends[2] = { { 0 } };

    for (gssize k = 0; k < 8 * n_windows; k += 8) {
      for (gssize end = 0; end < 2; end++) {
        VecWords window = vec_load_blocks (first + k + end, second + k + end);

        ends[end] |= n_windows == 1 ? vec_shuffle (window, picks)
                                    : vec_shuffle_or_zero (window, picks);
      }
      picks = (VecWords) ((VecBytes) picks - 16);
    }
    vec_store (out + i, vec_lerp (ends[0], ends[1], cursor.fraction >> 1));
    cursor.fraction += cursor.advance;
  }
}

void
LFX_VARIANT (lfx_interpolate_words) (guint16 *out, const guint16 *words, gint x,
    gint step, gint n)
{
  const gint n_windows = (gint) ((7 * (gint64) step + 0xffff) / (8 << 16) + 1);

  if (n_windows > 6 || n < VEC_WORDS || !VEC_SHUFFLES) {
    for (gssize i = 0, position = x; i < n; i++, position += step) {
      const guint16 *at = words + (position >> 16);

      out[i] = at[0] +
          (((gint16) (at[1] - at[0]) * (gint) ((position & 0xffff) >> 1) +
               0x4000) >>
              15);
    }
    return;
  }

  if (n_windows == 1)
    resample_windows (out, words, x, step, n, 1);
  else if (n_windows == 2)
    resample_windows (out, words, x, step, n, 2);
  else
    resample_windows (out, words, x, step, n, n_windows);
  if (n % VEC_WORDS != 0)
    resample_windows (out + n - VEC_WORDS, words, x + (n - VEC_WORDS) * step,
        step, VEC_WORDS, n_windows);
}
