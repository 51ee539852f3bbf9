/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/reference/common.h"

void
reference_nightvision (GstElement *e, const Scene *scene, Picture *out)
{
  const gdouble gain = read_number (e, "gain"),
                brightness = read_number (e, "brightness"),
                contrast = read_number (e, "contrast");
  const gdouble distortion = read_number (e, "distortion"),
                scale = read_number (e, "scale");
  const gdouble vignette = read_number (e, "vignette"),
                scanlines = read_number (e, "scanlines"),
                noise = read_number (e, "noise");
  const gdouble n = fmin (read_number (e, "scanline-count"), out->height / 4.0),
                tiles = read_number (e, "scanline-tiles");
  const Color phosphor = read_color (e, "color");
  g_autoptr (Picture) luma = luma_of (scene);
  g_autoptr (Picture) vignette_image = read_layer (e, "vignette-location");
  g_autoptr (Picture) scanline_image = read_layer (e, "scanline-location");
  g_autoptr (Picture) noise_image = read_layer (e, "noise-location");

  g_assert_true (noise == 0 || noise_image);
  FOR_EACH_PIXEL (out, x, y) {
    const gdouble u = (x + 0.5) / out->width, v = (y + 0.5) / out->height;
    gdouble factor =
        scale * (1 + distortion * pow (hypot (u - 0.5, v - 0.5), 3));
    gdouble su = 0.5 + factor * (u - 0.5), sv = 0.5 + factor * (v - 0.5);
    gdouble light = gain * sample (luma, su, sv, 0, FALSE);

    for (gint c = 0; c < 3; c++) {
      gdouble shade = vignette_image
          ? sample (vignette_image, su, sv, c, FALSE)
          : 1 - ramp (0.2, 0.6, hypot (su - 0.5, sv - 0.5));
      gdouble line = scanline_image
          ? sample (scanline_image, u * tiles, v * tiles, c, TRUE)
          : 0.5 + 0.5 * cos (2 * G_PI * n * v);
      gdouble grain = noise_image ? sample (noise_image, u, v, c, TRUE) : 1;

      picture_at (out, x, y)[c] =
          limit (pow (light + brightness + phosphor.c[c], contrast) *
                  lerp (1, shade, vignette) * lerp (1, line, scanlines) *
                  lerp (1, grain, noise),
              0, 0);
    }
    picture_at (out, x, y)[3] = sample (luma, su, sv, 3, FALSE);
  }
}
