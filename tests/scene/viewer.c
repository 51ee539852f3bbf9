/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "scene/viewer.h"

#define N_TAPS (LFX_GRID_TAPS_X * LFX_GRID_TAPS_Y)

Viewer *
viewer_new (void)
{
  Viewer *viewer = g_new0 (Viewer, 1);

  viewer->gain_params = (LfxAutoGainParams){ .enabled = TRUE,
    .target = 0.3,
    .max = 64,
    .time = 0.5 };
  viewer->rays = (LfxRaysParams){ .light_mode = LFX_LIGHT_TRACK,
    .lights = 1,
    .light_x = 0.5,
    .light_y = 0.5,
    .track_time = 0.3 };
  return viewer;
}

static void
take_cell (const Picture *picture, gint cell, LfxLumaGrid *grid,
    LfxLumaDetail *detail)
{
  const gint left = cell % LFX_GRID_COLUMNS * LFX_GRID_TAPS_X;
  const gint top = cell / LFX_GRID_COLUMNS * LFX_GRID_TAPS_Y;
  gdouble sum = 0, weight = 0;

  for (gint i = 0; i < N_TAPS; i++) {
    const gdouble *pixel = picture_at (picture,
        lfx_grid_pixel (left + i % LFX_GRID_TAPS_X,
            LFX_GRID_COLUMNS * LFX_GRID_TAPS_X, picture->width),
        lfx_grid_pixel (top + i / LFX_GRID_TAPS_X,
            LFX_GRID_ROWS * LFX_GRID_TAPS_Y, picture->height));
    gdouble tap[4];

    for (gint c = 0; c < 4; c++)
      tap[c] = (gint) (255 * CLAMP (pixel[c], 0, 1) + 0.5) * (1 / 255.0);
    sum += tap[3] * pixel_luma (tap);
    weight += tap[3];
    detail->taps[top + i / LFX_GRID_TAPS_X][left + i % LFX_GRID_TAPS_X] =
        (guint8) (255 * tap[3] * pixel_luma (tap) + 0.5);
    detail->opacity = MAX (detail->opacity, (float) tap[3]);
  }
  grid->luma[cell] = weight > 0 ? (float) (sum / weight) : 0;
  grid->alpha[cell] = (float) (weight / N_TAPS);
}

void
viewer_show (Viewer *viewer, const Picture *picture, GstClockTime time)
{
  const gboolean is_first = viewer->frame.params == NULL;
  const gdouble seconds = (gdouble) time / GST_SECOND;
  g_autoptr (GstStructure) readings =
      gst_structure_from_string ("readings, current-light-x=0.0, "
                                 "current-light-y=0.0, current-confidence=0.0",
          NULL);
  const LfxFrameParams frame = { .params = &viewer->rays.base,
    .width = picture->width,
    .height = picture->height,
    .aspect = (gdouble) picture->width / picture->height,
    .white = 1,
    .time = seconds,
    .elapsed = is_first ? 0 : seconds - viewer->frame.time,
    .restart = is_first,
    .readings = readings };

  viewer->frame = frame;
  viewer->detail.opacity = 0;
  for (gint cell = 0; cell < LFX_GRID_CELLS; cell++)
    take_cell (picture, cell, &viewer->grid, &viewer->detail);
  lfx_meter_update (&viewer->meter, &frame, &viewer->grid);
  viewer->gain = lfx_auto_gain_advance (&viewer->auto_gain,
      &viewer->gain_params, &frame, &viewer->meter);
  lfx_placement_advance (&viewer->placement, &frame, &viewer->meter,
      &viewer->detail);
  gst_structure_get (readings, "current-light-x", G_TYPE_DOUBLE,
      &viewer->light_x, "current-light-y", G_TYPE_DOUBLE, &viewer->light_y,
      "current-confidence", G_TYPE_DOUBLE, &viewer->confidence, NULL);
  viewer->light_x *= picture->width;
  viewer->light_y *= picture->height;
  viewer->frame.readings = NULL;
}
