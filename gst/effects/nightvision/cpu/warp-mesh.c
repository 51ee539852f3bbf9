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
LfxSpan
lfx_warp_mesh_extent (const LfxFrameParams *frame, gint side)
{
  const LfxVisionParams *params = (const LfxVisionParams *) frame->params;
  const float across = 0.5f + LFX_WARP_SPACING / (float) frame->width;
  const float down =
      0.5f + (float) (1 << row_shift_for (frame)) / (float) frame->height;
  const float corner = vision_barrel (hypotf (across, down),
      (float) params->distortion, (float) params->scale);
  const float widest =
      MAX (fabsf (corner), (float) params->scale) * 2 * MAX (across, down);
  const gint margin = (gint) MAX ((1 - widest) * (float) side / 2 - 4, 0);

  return (LfxSpan){ margin & ~31, side - margin };
}

static inline float
within (float limit, float x)
{
  return lfx_min (lfx_max (x, -limit), limit);
}

static void
place_row (const LfxWarpMesh *mesh, gint y)
{
  const LfxVisionParams *params = (const LfxVisionParams *) mesh->frame->params;
  const float distortion = (float) params->distortion,
              scale = (float) params->scale;
  const float per_pixel = 1.0f / (float) mesh->frame->width;
  const float down = ((float) y + 0.5f) / (float) mesh->frame->height - 0.5f;
  const gint size_x = mesh->source_width << LFX_WARP_SHIFT,
             size_y = mesh->source_height << LFX_WARP_SHIFT;
  const gint half_pixel = 1 << (LFX_WARP_SHIFT - 1), n = mesh->n_nodes;
  /* A tiny frame's last nodes lie a long way outside it. */
  const float limit = 8;
  gint32 *restrict xs = mesh->ahead, *restrict ys = mesh->ahead + n;

  for (gint i = 0; i < n; i++) {
    float across = ((float) (i * LFX_WARP_SPACING) + 0.5f) * per_pixel - 0.5f;
    float factor = vision_barrel (sqrtf (across * across + down * down),
        distortion, scale);

    xs[i] = (gint) (within (limit, factor * across) * (float) size_x) +
        size_x / 2 - half_pixel;
    ys[i] = (gint) (within (limit, factor * down) * (float) size_y) +
        size_y / 2 - half_pixel;
  }
}

void
lfx_warp_mesh_init (LfxWarpMesh *mesh, LfxWorker *worker,
    const LfxFrameParams *frame, const LfxPlane *source, gint y)
{
  *mesh = (LfxWarpMesh){
    .frame = frame,
    .source_width = source->width,
    .source_height = source->height,
    /* Planning reads whole vectors of segments from any node on. */
    .n_nodes = (lfx_padded (frame->width) / LFX_WARP_SPACING + 16) & ~7,
    .row_shift = row_shift_for (frame),
  };
  mesh->nodes = lfx_worker_row (worker, gint32, 2 * mesh->n_nodes);
  mesh->ahead = lfx_worker_row (worker, gint32, 2 * mesh->n_nodes);
  mesh->steps = lfx_worker_row (worker, gint32, 2 * mesh->n_nodes);
  if (lfx_worker_is_ready (worker))
    place_row (mesh, y);
}

void
lfx_warp_mesh_advance (LfxWarpMesh *mesh, gint y)
{
  const gint shift = mesh->row_shift, n = 2 * mesh->n_nodes;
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

  lfx_warp (row + columns.start, plane, xs, xs + mesh->n_nodes,
      lfx_span_length (columns));
}
