/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/cpu/warp-mesh.h"

#include "rows-kernels.h"

#include <string.h>

static gint
row_shift_for (const LfxFrameParams *frame)
{
  return frame->height >= 720 ? 3 : frame->height >= 360 ? 1 : 0;
}

/* Pixels lie between nodes, so it is the nodes that bound them. In a tiny frame
 * the last ones are far outside. */
static float
farthest_node (gint spacing, gint side)
{
  return 0.5f + (float) spacing / (float) side;
}

void
lfx_warp_mesh_find_factors (const LfxFrameParams *frame, float factors[2])
{
  const LfxVisionParams *params = (const LfxVisionParams *) frame->params;
  const float scale = (float) params->scale;
  const float corner =
      vision_barrel (hypotf (farthest_node (LFX_WARP_SPACING, frame->width),
                         farthest_node (1 << row_shift_for (frame),
                             frame->height)),
          (float) params->distortion, scale);

  factors[0] = MIN (corner, scale);
  factors[1] = MAX (corner, scale);
}

LfxSpan
lfx_warp_mesh_extent (const LfxFrameParams *frame, gint side)
{
  const float farthest = MAX (farthest_node (LFX_WARP_SPACING, frame->width),
      farthest_node (1 << row_shift_for (frame), frame->height));
  float factors[2];

  lfx_warp_mesh_find_factors (frame, factors);

  const float widest = MAX (-factors[0], factors[1]) * farthest;
  const gint margin = (gint) MAX ((0.5f - widest) * (float) side - 4, 0);
  return (LfxSpan){ margin & ~31, MIN ((side - margin + 31) & ~31, side) };
}

/* A gentle barrel stretches by at least this share of its scale, and shows so
 * many columns that it is straight between the nodes of the first pass. */
#define LEAST_STRETCH 0.6f
#define LEAST_COLUMNS 250

/* Whether the two passes of dsp/warp.h can follow it. It is hardest in a
 * corner.
 */
static gboolean
is_gentle (const LfxWarpMesh *mesh)
{
  const LfxBarrel *barrel = &mesh->barrel;
  const float width = (float) barrel->source_size[0],
              height = (float) barrel->source_size[1];
  const float across = barrel->farthest, scale = barrel->scale;
  const float down = farthest_node (1 << mesh->row_shift, mesh->frame->height);
  const float radius = hypotf (across, down);
  const float stretch = lfx_barrel_stretch (barrel, across, radius);
  const float bend =
      fabsf (stretch - vision_barrel (radius, barrel->distortion, scale));
  const float widest =
      MAX (vision_barrel (radius, barrel->distortion, scale), scale);

  return scale * width >= LEAST_COLUMNS && stretch >= LEAST_STRETCH * scale &&
      MAX (stretch, scale) * width * barrel->per_pixel < 0.999f &&
      LFX_WARP_COLUMNS * bend * down * height <
      0.97f * stretch * across * width &&
      widest * farthest_node (LFX_WARP_SPACING, mesh->frame->width) <
      0.5f - 1 / width &&
      widest * down < 0.5f - 1 / height;
}

static void
place_row (const LfxWarpMesh *mesh, gint y)
{
  const float down = ((float) y + 0.5f) / (float) mesh->frame->height - 0.5f;
  gint32 *ys = mesh->ahead + mesh->n_nodes;

  lfx_barrel_place (mesh->ahead, mesh->between ? NULL : ys, &mesh->barrel, down,
      mesh->n_nodes);
  if (mesh->between)
    lfx_barrel_cross (ys, &mesh->barrel, down, mesh->n_ys);
}

/* Planning reads whole vectors of segments from any node on. */
static gint
count_nodes (gint width, gint spacing)
{
  return (lfx_padded (width) / spacing + 16) & ~7;
}

static LfxWarpMesh
describe (const LfxFrameParams *frame, gint source_width, gint source_height)
{
  const LfxVisionParams *params = (const LfxVisionParams *) frame->params;
  const float shown = (float) MAX (params->scale * source_width, 1);

  return (LfxWarpMesh){
    .frame = frame,
    .n_nodes = count_nodes (frame->width, LFX_WARP_SPACING),
    .row_shift = row_shift_for (frame),
    .row_mask = -1,
    .barrel = { (float) params->distortion, (float) params->scale,
        1.0f / (float) frame->width, { source_width, source_height },
        0.5f + LFX_WARP_COLUMNS / (LEAST_STRETCH * shown) },
  };
}

gboolean
lfx_warp_mesh_is_gentle (const LfxFrameParams *frame)
{
  const LfxWarpMesh mesh = describe (frame, frame->width, frame->height);

  return is_gentle (&mesh);
}

void
lfx_warp_mesh_init (LfxWarpMesh *mesh, LfxWorker *worker,
    const LfxFrameParams *frame, const LfxPlane *source, gint y)
{
  *mesh = describe (frame, source->width, source->height);
  mesh->n_ys = mesh->n_nodes;
  if (is_gentle (mesh)) {
    mesh->between = lfx_worker_row (worker, guint16, source->width);
    mesh->n_ys = count_nodes (source->width, LFX_WARP_COLUMNS);
  }

  const gint n = mesh->n_nodes + mesh->n_ys;
  mesh->nodes = lfx_worker_row (worker, gint32, n);
  mesh->ahead = lfx_worker_row (worker, gint32, n);
  mesh->steps = lfx_worker_row (worker, gint32, n);
  if (lfx_worker_is_ready (worker))
    place_row (mesh, y);
}

void
lfx_warp_mesh_advance (LfxWarpMesh *mesh, gint y)
{
  const gint shift = mesh->row_shift, n = mesh->n_nodes + mesh->n_ys;
  gint32 *from = mesh->ahead, *to = mesh->nodes, *restrict steps = mesh->steps;

  if (y % (1 << shift) != 0) {
    lfx_rows_add_ints (mesh->nodes, steps, n);
    return;
  }

  mesh->nodes = from;
  mesh->ahead = to;
  place_row (mesh, y + (1 << shift));
  for (gint i = 0; i < n; i++)
    steps[i] = (to[i] - from[i]) >> shift;
}

void
lfx_warp_mesh_sample (const LfxWarpMesh *mesh, guint16 *row,
    const LfxPlane *plane, LfxSpan columns)
{
  const gint32 *xs = mesh->nodes + columns.start / LFX_WARP_SPACING;
  const gint n = lfx_span_length (columns);

  if (!mesh->between) {
    lfx_warp (row + columns.start, plane, xs, xs + mesh->n_nodes, n);
    return;
  }

  const gint32 last = xs[(n + LFX_WARP_SPACING - 1) / LFX_WARP_SPACING];
  lfx_warp_down (mesh->between, plane, mesh->row_mask,
      mesh->nodes + mesh->n_nodes,
      (LfxSpan){ xs[0] >> LFX_WARP_SHIFT, (last >> LFX_WARP_SHIFT) + 2 });
  lfx_warp_across (row + columns.start, mesh->between, xs, n);
}
