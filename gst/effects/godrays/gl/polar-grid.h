/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The polar grid on which GL sums the rays: a column for each ray and a row
 * for each ring, as godrays-math.h names them. */
#pragma once

#include "effects/godrays/light-geometry.h"

typedef struct {
  /* These pixels, around the light, sample their short windows directly. */
  GstVideoRectangle direct;
  /* Whether any other pixel is left, and so whether the rest means anything. */
  gboolean needed;

  /* The grid sees the canvas this many times as wide. In a narrow frame, that
   * keeps its rays from being spent on the sides. */
  gdouble stretch;
  gint n_rays;
  gdouble first_ray, ray_spacing;
  gdouble first_gap, growth;
  /* The sums span what lies in the light's disc; the table of their
   * differences spans the frame. */
  gdouble first_sum_ring, first_table_ring;
  gint n_sum_rings, n_table_rings;
  gdouble sum_scale; /* keeps a sum's whole part exact in a half float */
} LfxPolarGrid;

void lfx_polar_grid_plan (LfxPolarGrid *grid, const LfxFrameParams *canvas,
    const LfxLight *light, gint max_side);
