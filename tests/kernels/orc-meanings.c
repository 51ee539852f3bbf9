/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "kernels/orc-meanings.h"

#include "blur-orc.h"
#include "pixels-orc.h"
#include "rays-orc.h"
#include "tube-orc.h"

#include <string.h>

static guint32
word (guint32 x)
{
  return x & 0xffff;
}

static guint32
byte (guint32 x, gint index)
{
  return x >> 8 * index & 0xff;
}

static guint32
mulhi (guint32 a, guint32 b)
{
  return word (a) * word (b) >> 16;
}

static guint32
mean (guint32 a, guint32 b)
{
  return (a + b + 1) / 2;
}

static guint32
saturate (guint32 x)
{
  return MIN (x, 0xffff);
}

static guint32
less (guint32 a, guint32 b)
{
  return a > b ? a - b : 0;
}

static guint32
signed_to_byte (guint32 x)
{
  return CLAMP ((gint16) x, 0, 255);
}

static guint32
lerp (guint32 a, guint32 b, guint32 toward_b)
{
  return a - mulhi (a, toward_b) + mulhi (b, toward_b);
}

/* Each input is the sum of two samples. */
static guint32
matrix (guint32 a, guint32 b, guint32 c, const guint32 p[])
{
  const gint in[3] = { (gint) a, (gint) b, (gint) c };
  gint sum = (gint) p[3];

  for (gint i = 0; i < 3; i++)
    sum += (in[i] - 256) * 128 * (gint16) p[i] >> 16;
  return signed_to_byte ((gint16) sum >> 5);
}

static guint32
block (const guint32 rows[2])
{
  return mean (byte (rows[0], 0), byte (rows[1], 0)) +
      mean (byte (rows[0], 1), byte (rows[1], 1));
}

static guint32
level (guint32 x, const guint32 range[3])
{
  return mulhi (MIN (less (x, range[0]), range[1]), range[2]);
}

static guint32
smoothstep (guint32 t)
{
  return saturate (mulhi (t, t) + 2 * mulhi (mulhi (t, t), 0xffff - t));
}

static guint32
ramp (guint32 x, const guint32 shape[3])
{
  x = MIN (x, shape[0]);
  return smoothstep (saturate (word (x * shape[1]) + mulhi (x, shape[2])));
}

static float
real (guint32 x)
{
  float value;

  memcpy (&value, &x, sizeof value);
  return value;
}

static guint32
bits (float value)
{
  guint32 x;

  memcpy (&x, &value, sizeof x);
  return x;
}

static guint32
veil (float t, guint32 noise, const guint32 p[])
{
  t = CLAMP (t, 0, 1);
  return bits (((t * real (p[2]) + real (p[1])) * t * t + real (p[0])) *
      ((float) noise * real (p[4]) + real (p[3])));
}

static guint32
window_mean (guint32 sum, const guint32 s[], const guint32 p[])
{
  gint scaled = (gint) ((float) (gint32) sum * real (p[3]));

  return CLAMP (scaled, -32768, 32767) + mulhi (s[0], p[0]) +
      mulhi (s[1], p[1]) + mulhi (s[2], p[2]);
}

#define D1 dests[0]
#define D2 D1, dests[1]
#define D4 D2, dests[2], dests[3]
#define S1 sources[0]
#define S2 S1, sources[1]
#define S3 S2, sources[2]
#define S4 S3, sources[3]
#define S6 S4, sources[4], sources[5]
#define S7 S6, sources[6]
#define P1 (gint) params[0]
#define P2 P1, (gint) params[1]
#define P3 P2, (gint) params[2]
#define P4 P3, (gint) params[3]
#define P5 P4, (gint) params[4]
#define P6 P5, (gint) params[5]
#define F(index) real (params[index])

/* clang-format off */
/* X (name, takes floats, (arguments), what it does) */
#define KERNELS(X) \
  X (split2, 0, (D2, S1), d[0] = byte (s[0], 0); d[1] = byte (s[0], 1)) \
  X (merge2, 0, (D1, S2), d[0] = s[0] | s[1] << 8) \
  X (split4, 0, (D4, S1), for (gint i = 0; i < 4; i++) d[i] = byte (s[0], i)) \
  X (merge4, 0, (D1, S4), d[0] = s[0] | s[1] << 8 | s[2] << 16 | s[3] << 24) \
  X (matrix_row, 0, (D1, S3, P4), \
      d[0] = matrix (2 * s[0], 2 * s[1], 2 * s[2], p)) \
  X (matrix_row_from_422, 0, (D1, S3, P4), \
      d[0] = matrix (2 * byte (s[0], 0), 2 * s[1], 2 * s[2], p) | \
          matrix (2 * byte (s[0], 1), 2 * s[1], 2 * s[2], p) << 8) \
  X (matrix_row_to_420, 0, (D1, S6, P4), \
      d[0] = matrix (block (s), block (s + 2), block (s + 4), p)) \
  X (levels_from_quads, 0, (D1, S1, P2), \
      guint32 sum = 0; \
      for (gint i = 0; i < 4; i++) \
        sum += mulhi (byte (s[0], i) << 8, p[i % 2] >> i / 2 * 16); \
      d[0] = mean (word (sum), 0)) \
  X (levels_from_bytes, 0, (D1, S1, P3), d[0] = level (s[0] << 8, p)) \
  X (levels_from_words, 0, (D1, S1, P5), \
      d[0] = level (s[0] * p[0] & p[1], p + 2)) \
  X (swap_bytes, 0, (D1, S1), d[0] = byte (s[0], 1) | byte (s[0], 0) << 8) \
  X (levels_to_bytes, 0, (D1, S1, P1), d[0] = word (s[0] + 64) / 128 ^ p[0]) \
  X (mix_bytes, 0, (D1, S1, P2), \
      d[0] = (d[0] * p[0] + s[0] * p[1] + 128) / 256) \
  X (lerp_words, 0, (D1, S2, P1), d[0] = lerp (s[0], s[1], p[0])) \
  X (widen, 0, (D1, S1), d[0] = s[0] * 256) \
  X (add_blocks, 0, (D1, S3, P1), \
      d[0] = s[0] + p[0] * (byte (s[1], 0) + byte (s[1], 1) + \
          byte (s[2], 0) + byte (s[2], 1))) \
  X (halve, 0, (D1, S1), d[0] = mean (word (s[0]), s[0] >> 16)) \
  X (first_taps, 0, (D1, S7, P4), \
      d[0] = mulhi (s[0], p[0]); \
      for (gsize i = 1; i <= 3; i++) \
        d[0] += mulhi (mean (s[2 * i - 1], s[2 * i]), p[i])) \
  X (more_taps, 0, (D1, S4, P2), \
      d[0] += mulhi (mean (s[0], s[1]), p[0]) + \
          mulhi (mean (s[2], s[3]), p[1])) \
  X (double, 0, (D1, S3), \
      d[0] = mean (mean (s[0], s[1]), s[1]) | \
          mean (mean (s[2], s[1]), s[1]) << 16) \
  X (tint, 0, (D1, S3, P4), \
      d[0] = saturate (p[3] + mulhi (s[0], p[0]) + mulhi (s[1], p[1]) + \
          mulhi (s[2], p[2]))) \
  X (draw_rows, 0, (D1, S2, P2), \
      d[0] = signed_to_byte (mean (mulhi (lerp (s[0], s[1], p[0]), p[1]), 0))) \
  X (draw_rows_masked, 0, (D1, S3, P2), \
      guint32 seen = mulhi (mulhi (lerp (s[0], s[1], p[0]), s[2]), p[1]); \
      d[0] = signed_to_byte ( \
          saturate ((guint16) (saturate (seen + 2 * d[0]) - mulhi (2 * d[0], s[2])) + 1) / 2)) \
  X (excess, 0, (D1, S1, P2), \
      d[0] = signed_to_byte (mulhi (less (s[0], p[0]), p[1]))) \
  X (expose, 0, (D1, S2, P3), \
      d[0] = mulhi (d[0], p[0]) + mulhi (s[0], p[1]) + mulhi (s[1], p[2])) \
  X (persist, 0, (D1, S1, P1), \
      d[0] = MAX ((gint16) mulhi (d[0], p[0]), (gint16) s[0])) \
  X (veil, 1, (D1, S1, F (0), F (1), F (2), F (3), F (4)), \
      d[0] = veil (real (d[0]), s[0], p)) \
  X (veil_by_levels, 1, (D1, S2, F (0), F (1)), \
      d[0] = bits (real (s[0]) * ((float) s[1] * real (p[1]) + real (p[0])))) \
  X (veil_roots, 0, (D1, S1), \
      d[0] = mulhi (4 * MAX ((gint16) d[0], 0), 257 * s[0])) \
  X (shade_square, 0, (D1, S2, P2), \
      guint32 root = mulhi (mulhi (2 * s[0], p[0]) + p[1], s[1]); \
      d[0] = MIN ((root * root + 16384) / 32768, 255)) \
  X (ramp_to_bytes, 0, (D1, S1, P6), \
      guint32 open = ramp (less (word (s[0] + p[0]), p[1]), p + 2); \
      d[0] = mean (mulhi (open, 510), 0) ^ p[5]) \
  X (weigh_by_disc, 0, (D1, S1, P5), \
      d[0] = mulhi (d[0], ramp (less (p[1], mulhi (s[0], p[0])), p + 2))) \
  X (add_to_sums, 0, (D1, S1), d[0] += s[0]) \
  X (take_from_sums, 0, (D1, S1), d[0] -= s[0]) \
  X (window_mean, 0, (D2, S3, P3, F (3)), \
      d[0] = window_mean (d[1], s, p); d[1] += s[0]) \
  X (modulate, 0, (D1, S2, P1), d[0] = mulhi (s[0] * p[0], s[1])) \
  X (grain, 0, (D1, S2, P2), \
      guint32 reach = smoothstep (saturate (s[0] + p[0])); \
      d[0] -= mulhi (d[0], mulhi (reach, s[1] * p[1]))) \
  X (add_light, 0, (D1, S1, P1), \
      d[0] = MIN (d[0] + word (mulhi (s[0], p[0]) + 4) / 8, 255)) \
  X (screen_light, 0, (D1, S1, P1), \
      guint32 light = MIN ((gint16) mulhi (s[0], p[0]), 2040); \
      d[0] += word (mulhi (light, (255 - d[0]) * 257) + 4) / 8) \
  X (invert, 0, (D1, S1), d[0] = 255 - s[0])
/* clang-format on */

#define UNPACK(...) __VA_ARGS__
#define DEFINE(name, floats, arguments, ...)                                  \
  static void call_##name (gpointer dests[], gpointer sources[],              \
      const guint32 params[], gint n)                                         \
  {                                                                           \
    lfx_orc_##name (UNPACK arguments, n);                                     \
  }                                                                           \
  static void mean_##name (guint32 d[], const guint32 s[], const guint32 p[]) \
  {                                                                           \
    __VA_ARGS__;                                                              \
  }
#define LIST(name, floats, ...) \
  { "lfx_orc_" #name, call_##name, mean_##name, floats },

KERNELS (DEFINE)

const Meaning *
meaning_of (const gchar *name)
{
  static const Meaning meanings[] = { KERNELS (LIST) };

  for (gsize i = 0; i < G_N_ELEMENTS (meanings); i++) {
    if (g_str_equal (meanings[i].name, name))
      return &meanings[i];
  }
  return NULL;
}
