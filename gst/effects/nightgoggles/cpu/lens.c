/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightgoggles/cpu/lens.h"

/* 1 << this many rows of pixels share their extent. */
#define EXTENT_SHIFT 3

/* Runs end at multiples of 32 pixels. */
static inline gint
block_shift (const LfxLens *lens)
{
  return 5 - lens->shift;
}

/* Of a row of cells that are 1 << @shift pixels high. */
static gdouble
down (const LfxLens *lens, gint y, gint shift)
{
  return (y + 0.5) * (1 << shift) / lens->frame->height - lens->params->lens_y;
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
reach_in (const LfxLens *lens, LfxSpan rows, gint shift)
{
  /* Wider than the rounding in find_inside. */
  const gdouble margin = 1e-5;
  const LfxGogglesParams *params = lens->params;
  gdouble top = down (lens, rows.start, shift),
          bottom = down (lens, rows.end - 1, shift);

  if (params->lens_shape == GOGGLES_NONE)
    return (Reach){ G_MAXFLOAT, G_MAXFLOAT };
  return (Reach){
    half_chord (params->lens_radius + margin, MAX (0, MAX (top, -bottom))),
    half_chord (params->lens_radius - params->lens_edge - margin,
        MAX (-top, bottom)),
  };
}

static inline LfxZone
zone_of (const LfxLens *lens, Reach reach, gint block)
{
  if (lens->nearest[block] >= reach.lens)
    return LFX_ZONE_OUTSIDE;
  return lens->farthest[block] < reach.middle ? LFX_ZONE_INSIDE : LFX_ZONE_RIM;
}

static LfxSpan
find_extent (const LfxLens *lens, LfxSpan rows)
{
  const LfxGogglesParams *params = lens->params;
  const gint width = lens->frame->width;
  const gdouble chord = reach_in (lens, rows, 0).lens;

  if (chord == 0)
    return (LfxSpan){ 0, 0 };

  const gdouble middle = params->lens_x * width;
  /* With room for a cell that is wholly outside. */
  const gdouble side = 3 +
      (goggles_outermost (params->lens_shape) * params->lens_separation +
          chord * params->lens_stretch) *
          width / lens->frame->aspect;
  return lfx_span_overlap ((LfxSpan){ 0, width },
      (LfxSpan){ (gint) CLAMP (middle - side, 0, width) & ~31,
          ((gint) CLAMP (middle + side, 0, width) + 31) & ~31 });
}

static gboolean
find_extents (LfxLens *lens, LfxPlaneOwner *owner)
{
  const gint n = ((lens->frame->height - 1) >> EXTENT_SHIFT) + 1;
  const gdouble middle = lens->params->lens_y * lens->frame->height;

  if (!lfx_plane_reserve (&lens->extents, owner, n, LFX_SINGLE_ROW,
          sizeof (LfxSpan)))
    return FALSE;
  for (gint i = 0; i < n; i++)
    ((LfxSpan *) lens->extents.data)[i] = find_extent (lens,
        (LfxSpan){ i << EXTENT_SHIFT, (i + 1) << EXTENT_SHIFT });
  lens->widest = (gint) floor (middle) >> EXTENT_SHIFT;
  return TRUE;
}

gboolean
lfx_lens_prepare (LfxLens *lens, const LfxCpuContext *context,
    const LfxGogglesParams *params, gint shift)
{
  const LfxFrameParams *frame = context->frame;

  lens->params = params;
  lens->frame = frame;
  lens->shift = shift;
  lens->width = ((frame->width - 1) >> shift) + 1;
  if (!lfx_plane_reserve (&lens->distances, context->owner, lens->width, 3,
          sizeof (float)))
    return FALSE;
  lens->across = lfx_plane_row (&lens->distances, 0);
  lens->nearest = lfx_plane_row (&lens->distances, 1);
  lens->farthest = lfx_plane_row (&lens->distances, 2);

  for (gint x = 0; x < lens->width; x++) {
    gdouble from_middle =
        ((x + 0.5) * (1 << shift) / frame->width - params->lens_x) *
        frame->aspect;
    float across = goggles_across ((float) from_middle, params->lens_shape,
        (float) params->lens_separation, (float) params->lens_stretch);
    const gint block = x >> block_shift (lens);
    const gboolean is_first = x == block << block_shift (lens);

    lens->across[x] = across;
    if (is_first || across < lens->nearest[block])
      lens->nearest[block] = across;
    if (is_first || across > lens->farthest[block])
      lens->farthest[block] = across;
  }
  return find_extents (lens, context->owner);
}

LfxSpan
lfx_lens_extent (const LfxLens *lens, LfxSpan rows)
{
  const gint widest = CLAMP (lens->widest, rows.start >> EXTENT_SHIFT,
      (rows.end - 1) >> EXTENT_SHIFT);

  return ((const LfxSpan *)
              lens->extents.data)[CLAMP (widest, 0, lens->extents.width - 1)];
}

gint
lfx_lens_find_runs (const LfxLens *lens, LfxSpan rows, LfxRun *runs)
{
  const Reach reach = reach_in (lens, rows, lens->shift);
  const gint shift = block_shift (lens);
  const gint n_blocks = ((lens->width - 1) >> shift) + 1;
  gint n_runs = 0;

  for (gint first = 0, end; first < n_blocks; first = end) {
    const LfxZone zone = zone_of (lens, reach, first);

    for (end = first + 1; end < n_blocks && zone_of (lens, reach, end) == zone;)
      end++;
    runs[n_runs++] =
        (LfxRun){ { first << shift, MIN (end << shift, lens->width) }, zone };
  }
  return n_runs;
}

void
lfx_lens_find_inside (const LfxLens *lens, gint y, LfxSpan columns,
    guint16 *inside)
{
  lfx_lens_weigh (inside + columns.start, lens->across + columns.start,
      (float) down (lens, y, lens->shift), (float) lens->params->lens_radius,
      (float) lens->params->lens_edge, lfx_padded (lfx_span_length (columns)));
}
