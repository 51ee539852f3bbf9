/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/reference/common.h"

static Picture *
blur_by_alpha (const Scene *scene, gdouble sigma)
{
  const Picture *video = scene->video;
  const gint n = video->width * video->height;
  g_autoptr (Picture) weighted = picture_new (video->width, video->height);

  for (gint i = 0; i < n; i++) {
    for (gint c = 0; c < 4; c++)
      weighted->pixels[i][c] =
          video->pixels[i][3] * (c < 3 ? video->pixels[i][c] : 1);
  }

  Picture *blurred = gaussian (weighted, 4, sigma, scene->pixel_aspect);
  for (gint i = 0; i < n; i++) {
    for (gint c = 0; c < 3; c++)
      blurred->pixels[i][c] =
          unpremultiply (blurred->pixels[i][c], blurred->pixels[i][3]);
  }
  return blurred;
}

void
reference_nightgoggles (GstElement *e, const Scene *scene, Picture *out)
{
  const gdouble aspect = aspect_of (scene);
  g_autoptr (Picture) video_luma = luma_of (scene), grid = grid_of (video_luma);
  const gdouble sigma = read_number (e, "blur"),
                gain = read_number (e, "gain") * follow_gain (e, scene, grid);
  const gdouble glow = read_number (e, "glow"),
                saturation = read_number (e, "saturation");
  const gdouble radius = read_number (e, "lens-radius"),
                edge = read_number (e, "lens-edge");
  const gdouble lens_x = read_number (e, "lens-x"),
                lens_y = read_number (e, "lens-y");
  const gdouble separation = read_number (e, "lens-separation"),
                stretch = read_number (e, "lens-stretch");
  const Color glow_color = read_color (e, "glow-color"),
              vision = read_color (e, "vision-color"),
              lens = read_color (e, "lens-color");
  const gboolean active = read_number (e, "active") != 0,
                 no_lens = is_set_to (e, "lens-shape", "none");
  const gdouble one[4] = { 0 }, two[4] = { -0.5, 0.5, 0.5, 0.5 },
                four[4] = { -1, -1 / 3.0, 1 / 3.0, 1 };
  const gdouble *k = is_set_to (e, "lens-shape", "quad") ? four
      : is_set_to (e, "lens-shape", "double")            ? two
                                                         : one;
  const gint n_lenses = k == four ? 4 : k == two ? 2 : 1;
  g_autoptr (Picture) blurred = blur_by_alpha (scene, sigma);
  const gdouble fits = fmin ((0.5 - fabs (lens_x - 0.5)) * aspect /
          (radius * stretch + k[3] * separation + 1e-9),
      (0.5 - fabs (lens_y - 0.5)) / (radius + 1e-9));
  const gdouble scale =
      lerp (1, CLAMP (fits, 0, 1), read_number (e, "lens-fit"));

  FOR_EACH_PIXEL (out, x, y) {
    const gdouble u = (x + 0.5) / out->width, v = (y + 0.5) / out->height;
    const gdouble *input = picture_at (scene->video, x, y),
                  *soft = picture_at (blurred, x, y);
    gdouble luma = gain * pixel_luma (soft), inside = no_lens;

    for (gint i = 0; i < n_lenses; i++) {
      const gdouble dx =
          ((u - lens_x) * aspect - k[i] * scale * separation) / stretch;
      const gdouble d = sqrt (dx * dx + (v - lens_y) * (v - lens_y));

      inside =
          fmax (inside, 1 - ramp (scale * (radius - edge), scale * radius, d));
    }
    for (gint c = 0; c < 3; c++) {
      gdouble seen = lerp (luma, gain * soft[c], saturation) +
          glow * luma * glow_color.c[c] + vision.c[c];
      gdouble color = lerp (lerp (input[c], lens.c[c], lens.c[3]),
          active ? MIN (seen, 128) : input[c], inside);

      picture_at (out, x, y)[c] =
          limit (color, input[c], lerp (1 - lens.c[3], !active, inside));
    }
    picture_at (out, x, y)[3] = input[3];
  }
}
