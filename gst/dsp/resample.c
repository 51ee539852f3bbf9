/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "dsp/resample.h"

#include "rows-kernels.h"

#include <math.h>

/* The outputs whose positions lie inside the row, in the kernels' units. */
typedef struct {
  LfxSpan outputs;
  gint x, step;
} Inside;

static inline Inside
find_inside (gint n, gint size, LfxLine line)
{
  gdouble per_sample = 1 / MAX (line.step, 1e-9);
  gdouble first = CLAMP (-line.start * per_sample, 0, n);
  gdouble end = CLAMP ((size - 1 - line.start) * per_sample, 0, n);
  Inside inside = { { (gint) ceil (first), (gint) ceil (end) } };

  inside.x = (gint) (CLAMP (line.start + inside.outputs.start * line.step, 0,
                         size - 1) *
      65536);
  inside.step = (gint) lrint (MIN (line.step, LFX_MAX_SIDE) * 65536);

  /* Rounding the step must not carry the last position out of the row. */
  gint64 room = ((gint64) (size - 1) << 16) - inside.x;
  gint count = inside.outputs.end - inside.outputs.start;
  if (count > 1 && (gint64) (count - 1) * inside.step > room)
    inside.step = (gint) (room / (count - 1));
  return inside;
}

static inline void
fill (guint16 *out, gint start, gint end, guint16 value)
{
  for (gint i = start; i < end; i++)
    out[i] = value;
}

void
lfx_resample_bytes (guint16 *out, gint n, LfxSpan part, const guint8 *bytes,
    gint size, LfxLine line)
{
  Inside in = find_inside (n, size, line);
  gint start = CLAMP (in.outputs.start, part.start, part.end);
  gint end = CLAMP (in.outputs.end, start, part.end);

  /* The kernel keeps 6 bits of the position, and 512 rounds it. */
  if (start < end)
    lfx_interpolate_bytes (out + start, bytes,
        in.x + (start - in.outputs.start) * in.step + 512, in.step,
        end - start);
  /* A row's ends are seldom wanted, and seldom in the cache. */
  if (part.start < start)
    fill (out, part.start, start, bytes[0] << 6);
  if (end < part.end)
    fill (out, end, part.end, bytes[size - 1] << 6);
}

void
lfx_resample_words (guint16 *out, gint n, LfxSpan part, const guint16 *words,
    gint size, LfxLine line)
{
  Inside in = find_inside (n, size, line);
  gint start = CLAMP (in.outputs.start, part.start, part.end);
  gint end = CLAMP (in.outputs.end, start, part.end);

  if (start < end)
    lfx_interpolate_words (out + start, words,
        in.x + (start - in.outputs.start) * in.step, in.step, end - start);
  if (part.start < start)
    fill (out, part.start, start, words[0]);
  if (end < part.end)
    fill (out, end, part.end, words[size - 1]);
}

static gdouble
wrap (gdouble position, gint size)
{
  return position - floor (position / size) * size;
}

/* @levels holds its first sample again after its last. */
static void
tile_levels (guint16 *out, gint n, const guint16 *levels, gint size,
    LfxLine line)
{
  for (gint i = 0; i < n;) {
    LfxLine piece = { wrap (line.start + i * line.step, size), line.step };
    gint count =
        (gint) CLAMP (ceil ((size - piece.start) / line.step), 1, n - i);

    lfx_resample_words (out + i, count, (LfxSpan){ 0, count }, levels, size + 1,
        piece);
    i += count;
  }
}

void
lfx_resample_plane (guint16 *out, gint n, const LfxPlane *plane, LfxLine line,
    gdouble y, gboolean tiled, guint16 *temp)
{
  y = tiled ? wrap (y, plane->height) : CLAMP (y, 0, plane->height - 1);

  gint upper = (gint) y;
  lfx_rows_lerp (temp, lfx_plane_row (plane, upper % plane->height),
      lfx_plane_row (plane, (upper + 1) % plane->height),
      lfx_fraction (y - upper), plane->width);
  temp[plane->width] = temp[0];
  if (tiled)
    tile_levels (out, n, temp, plane->width, line);
  else
    lfx_resample_words (out, n, (LfxSpan){ 0, n }, temp, plane->width, line);
}
