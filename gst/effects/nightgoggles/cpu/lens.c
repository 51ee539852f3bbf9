/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightgoggles/cpu/lens.h"

#define BLOCK 32

gboolean
lfx_lens_prepare (LfxLens *lens, const LfxCpuContext *context,
    const LfxGogglesParams *params)
{
  const LfxFrameParams *frame = context->frame;

  lens->params = params;
  lens->width = frame->width;
  lens->height = frame->height;
  if (!lfx_plane_reserve (&lens->distances, context->owner, frame->width, 3,
          sizeof (float)))
    return FALSE;
  lens->across = lfx_plane_row (&lens->distances, 0);
  lens->nearest = lfx_plane_row (&lens->distances, 1);
  lens->farthest = lfx_plane_row (&lens->distances, 2);

  for (gint x = 0; x < frame->width; x++) {
    gdouble from_middle =
        ((x + 0.5) / frame->width - params->lens_x) * frame->aspect;
    float across = goggles_across ((float) from_middle, params->lens_shape,
        (float) params->lens_separation, (float) params->lens_stretch);
    gint block = x / BLOCK;

    lens->across[x] = across;
    if (x % BLOCK == 0 || across < lens->nearest[block])
      lens->nearest[block] = across;
    if (x % BLOCK == 0 || across > lens->farthest[block])
      lens->farthest[block] = across;
  }
  return TRUE;
}

static gdouble
down (const LfxLens *lens, gint y)
{
  return (y + 0.5) / lens->height - lens->params->lens_y;
}

/* How far across the lens reaches in some of the rows, and how far its clear
 * middle does in all of them. */
typedef struct {
  float lens, middle;
} Reach;

static float
half_chord (gdouble radius, gdouble from_center)
{
  return radius > from_center
      ? (float) sqrt (radius * radius - from_center * from_center)
      : 0;
}

static Reach
reach_in (const LfxLens *lens, LfxSpan rows)
{
  /* Wider than the rounding in find_inside. */
  const gdouble margin = 1e-5;
  const LfxGogglesParams *params = lens->params;
  gdouble top = down (lens, rows.start), bottom = down (lens, rows.end - 1);

  if (params->lens_shape == GOGGLES_NONE)
    return (Reach){ G_MAXFLOAT, G_MAXFLOAT };
  return (Reach){
    half_chord (params->lens_radius + margin, MAX (0, MAX (top, -bottom))),
    half_chord (params->lens_radius - params->lens_edge - margin,
        MAX (-top, bottom)),
  };
}

static inline LfxZone
zone_of (const LfxLens *lens, Reach reach, guint x)
{
  if (lens->nearest[x / BLOCK] >= reach.lens)
    return LFX_ZONE_OUTSIDE;
  return lens->farthest[x / BLOCK] < reach.middle ? LFX_ZONE_INSIDE
                                                  : LFX_ZONE_RIM;
}

LfxSpan
lfx_lens_extent (const LfxLens *lens, LfxSpan rows)
{
  Reach reach = reach_in (lens, rows);
  gint first = 0, last = (lens->width - 1) / BLOCK * BLOCK;

  while (first <= last && zone_of (lens, reach, first) == LFX_ZONE_OUTSIDE)
    first += BLOCK;
  while (last > first && zone_of (lens, reach, last) == LFX_ZONE_OUTSIDE)
    last -= BLOCK;
  return first > last ? (LfxSpan){ 0, 0 }
                      : (LfxSpan){ first, MIN (last + BLOCK, lens->width) };
}

gint
lfx_lens_find_runs (const LfxLens *lens, LfxSpan rows, LfxRun *runs)
{
  const Reach reach = reach_in (lens, rows);
  gint n_runs = 0;

  for (gint x = 0, end; x < lens->width; x = end) {
    LfxZone zone = zone_of (lens, reach, x);

    for (end = x + BLOCK;
         end < lens->width && zone_of (lens, reach, end) == zone;)
      end += BLOCK;
    runs[n_runs++] = (LfxRun){ { x, MIN (end, lens->width) }, zone };
  }
  return n_runs;
}

void
lfx_lens_find_inside (const LfxLens *lens, gint y, LfxSpan columns,
    guint16 *inside)
{
  lfx_lens_weigh (inside + columns.start, lens->across + columns.start,
      (float) down (lens, y), (float) lens->params->lens_radius,
      (float) lens->params->lens_edge, lfx_padded (lfx_span_length (columns)));
}
