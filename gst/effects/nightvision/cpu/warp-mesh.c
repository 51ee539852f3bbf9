/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/cpu/warp-mesh.h"

#include <string.h>

/* The corners are this far from the centre. */
#define MAX_RADIUS 0.70711f

static const LfxVisionParams *
params_of (const LfxFrameParams *frame)
{
  return (const LfxVisionParams *) frame->params;
}

gboolean
lfx_knots_can_hold_roots (const LfxFrameParams *frame)
{
  const LfxVisionParams *params = params_of (frame);
  gdouble steepest = params->scale * (1 + 1.5 * fabs (params->distortion));
  gdouble per_knot = (vision_clearance (0) - vision_clearance (1)) * steepest *
      LFX_KNOT_SPACING / frame->width;

  /* Just short of full strength, the root has a sharp bend. */
  return params->vignette == 0 ||
      (per_knot < 0.04 && (params->vignette == 1 || params->vignette <= 0.9));
}

LfxSpan
lfx_knots_extent (const LfxFrameParams *frame, gint side)
{
  const LfxVisionParams *params = params_of (frame);
  float widest = vision_barrel (MAX_RADIUS, (float) MAX (params->distortion, 0),
      (float) params->scale);
  gint margin = (gint) MAX ((1 - widest) * (float) side / 2 - 4, 0);

  return (LfxSpan){ margin & ~31, side - margin };
}

static inline float
within (float limit, float x)
{
  return lfx_min (lfx_max (x, -limit), limit);
}

static void
take_roots (gint32 *veil, gint n, float strength)
{
  /* A root that reaches 0 goes on below it, so that the line does not bend. */
  const float below = strength == 1 ? sqrtf (3) : 0;

  for (gint i = 0; i < n; i++) {
    float clearance = within (1, (float) veil[i] * (1.0f / LFX_KNOT_ONE));
    float root = sqrtf (vision_layer (lfx_ramp (0, 1, clearance), strength)) +
        below * lfx_min (clearance, 0);

    veil[i] = (gint) (root * LFX_KNOT_ONE);
  }
}

static void
place_row (const LfxKnots *knots, gint y)
{
  const LfxVisionParams *params = params_of (knots->frame);
  const float distortion = (float) params->distortion,
              scale = (float) params->scale;
  const float per_pixel = 1.0f / (float) knots->frame->width;
  const float down = ((float) y + 0.5f) / (float) knots->frame->height - 0.5f;
  const gint size_x = knots->plane->width << LFX_KNOT_SHIFT,
             size_y = knots->plane->height << LFX_KNOT_SHIFT;
  const gint half_pixel = 1 << (LFX_KNOT_SHIFT - 1), n = knots->n_knots;
  /* A tiny frame's last knots lie far outside it. */
  const float limit = 8;
  gint32 *restrict xs = knots->ahead[LFX_KNOT_X],
                   *restrict ys = knots->ahead[LFX_KNOT_Y];
  gint32 *restrict veil = knots->ahead[LFX_KNOT_VEIL];

  for (gint i = 0; i < n; i++) {
    float across = ((float) (i * LFX_KNOT_SPACING) + 0.5f) * per_pixel - 0.5f;
    float radius = sqrtf (across * across + down * down);
    float factor = vision_barrel (radius, distortion, scale);

    xs[i] = (gint) (within (limit, factor * across) * (float) size_x) +
        size_x / 2 - half_pixel;
    ys[i] = (gint) (within (limit, factor * down) * (float) size_y) +
        size_y / 2 - half_pixel;
    veil[i] =
        (gint) (within (limit, vision_clearance (fabsf (factor) * radius)) *
            LFX_KNOT_ONE);
  }

  if (knots->as_roots)
    take_roots (veil, n, (float) params->vignette);
}

void
lfx_knots_init (LfxKnots *knots, LfxWorker *worker, const LfxFrameParams *frame,
    const LfxPlane *plane, gboolean as_roots, gint y)
{
  *knots = (LfxKnots){
    .frame = frame,
    .plane = plane,
    .as_roots = as_roots,
    .n_knots = (frame->width + 15) / 16 * 16 / LFX_KNOT_SPACING + 1,
    .row_shift = frame->height >= 720 ? 3
        : frame->height >= 360        ? 1
                                      : 0,
  };
  for (gint k = 0; k < LFX_KNOT_VALUES; k++) {
    knots->values[k] = lfx_worker_row (worker, gint32, knots->n_knots);
    knots->ahead[k] = lfx_worker_row (worker, gint32, knots->n_knots);
    knots->steps[k] = lfx_worker_row (worker, gint32, knots->n_knots);
  }
  place_row (knots, y);
}

static void
add_steps (gint32 *restrict values, const gint32 *steps, gint n)
{
  for (gint i = 0; i < n; i++)
    values[i] += steps[i];
}

/* Rounding down keeps a root from passing 1. */
static void
find_steps (gint32 *restrict steps, const gint32 *from, const gint32 *to,
    gint shift, gint n)
{
  for (gint i = 0; i < n; i++)
    steps[i] = (to[i] - from[i]) >> shift;
}

void
lfx_knots_advance (LfxKnots *knots, gint y)
{
  const gint n_rows = 1 << knots->row_shift;

  if (y % n_rows != 0) {
    for (gint k = 0; k < LFX_KNOT_VALUES; k++)
      add_steps (knots->values[k], knots->steps[k], knots->n_knots);
    return;
  }

  for (gint k = 0; k < LFX_KNOT_VALUES; k++)
    memcpy (knots->values[k], knots->ahead[k],
        knots->n_knots * sizeof (gint32));
  place_row (knots, y + n_rows);
  for (gint k = 0; k < LFX_KNOT_VALUES; k++)
    find_steps (knots->steps[k], knots->values[k], knots->ahead[k],
        knots->row_shift, knots->n_knots);
}
