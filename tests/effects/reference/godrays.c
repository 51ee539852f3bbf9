/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/reference/common.h"

/* In channel 0, at the size of the mask or else of the video. */
static Picture *
openness (GstElement *e, const Scene *scene)
{
  const gdouble threshold = read_number (e, "threshold"),
                softness = read_number (e, "softness");
  const gboolean invert = read_number (e, "mask-invert") != 0,
                 automatic = is_set_to (e, "mask-channel", "auto");
  gboolean by_alpha = is_set_to (e, "mask-channel", "alpha");
  Picture *open = luma_of (scene->mask ? &(Scene){ scene->mask } : scene);

  for (gint i = 0; i < open->width * open->height; i++)
    by_alpha |= automatic && scene->mask && open->pixels[i][3] < 1;
  for (gint i = 0; i < open->width * open->height; i++) {
    gdouble *pixel = open->pixels[i];

    if (by_alpha || scene->mask)
      pixel[0] = 1 - pixel[by_alpha ? 3 : 0];
    else
      pixel[0] = ramp (threshold - softness, threshold + softness, pixel[0]);
    if (invert)
      pixel[0] = 1 - pixel[0];
  }
  return open;
}

/* Returns how much the light faces the camera. */
static gdouble
place_light (GstElement *e, gdouble aspect, gdouble p[2])
{
  const gdouble azimuth = read_number (e, "light-azimuth") * G_PI / 180,
                elevation = read_number (e, "light-elevation") * G_PI / 180;
  const gdouble f = 2 * tan (read_number (e, "field-of-view") * G_PI / 360),
                z = cos (elevation) * cos (azimuth);

  p[0] = read_number (e, "light-x");
  p[1] = read_number (e, "light-y");
  if (!is_set_to (e, "light-mode", "direction"))
    return 1;
  if (z < 1e-9)
    return 0;
  p[0] = 0.5 + cos (elevation) * sin (azimuth) / aspect / (f * z);
  p[1] = 0.5 - sin (elevation) / (f * z);
  return z;
}

void
reference_godrays (GstElement *e, const Scene *scene, Picture *out)
{
  const gdouble aspect = aspect_of (scene);
  const gdouble length = read_number (e, "length"),
                size = read_number (e, "light-size"),
                feather = read_number (e, "feather");
  const gboolean screen = is_set_to (e, "blend", "screen"),
                 composite = is_set_to (e, "output", "composite");
  const gboolean occlusion = is_set_to (e, "output", "occlusion");
  const Color tint = read_color (e, "color");
  g_autoptr (Picture) open = openness (e, scene);
  g_autoptr (Picture) image = read_layer (e, "color-location");
  gdouble p[2],
      strength = place_light (e, aspect, p) * read_number (e, "intensity");

  g_assert_true (read_number (e, "noise") == 0);
  FOR_EACH_PIXEL (out, x, y) {
    const gdouble u = (x + 0.5) / out->width, v = (y + 0.5) / out->height,
                  qx = u - p[0], qy = v - p[1];
    const gdouble *input = picture_at (scene->video, x, y),
                  rho2 = qx * aspect * qx * aspect + qy * qy;
    gdouble rays = 0;

    for (gint i = 0; i < scene->n_taps && !occlusion; i++) {
      gdouble k = 1 - length + length * i / (scene->n_taps - 1);
      gdouble disc =
          1 - ramp (0.999 - feather, 1, 4 * rho2 * k * k / (size * size));

      if (disc == 0)
        break;
      rays += sample (open, p[0] + k * qx, p[1] + k * qy, 0, FALSE) * disc /
          scene->n_taps;
    }
    for (gint c = 0; c < 3; c++) {
      gdouble light = fmin (rays * strength * tint.c[c] *
              (image ? sample (image, u, v, c, FALSE) : 1),
          1);
      gdouble under = composite ? input[c] : 0;

      picture_at (out, x, y)[c] = occlusion
          ? 1 - sample (open, u, v, 0, FALSE)
          : limit (under + light * (screen ? fmax (1 - under, 0) : 1), under,
                1);
    }
    picture_at (out, x, y)[3] = composite ? input[3] : 1;
  }
}
