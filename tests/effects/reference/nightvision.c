/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/reference/common.h"

static void
add_halo (GstElement *e, const Scene *scene, const Picture *luma,
    gdouble auto_gain, Picture *light)
{
  const gdouble threshold = read_number (e, "halo-threshold");
  const gdouble strength =
      read_number (e, "halo") * pow (fmin (auto_gain, 1), 2);
  const gdouble knee = read_number (e, "auto-gain") != 0
      ? lerp (1, 0.02, ramp (0.6, 1.1, auto_gain))
      : 0.02;
  const gint n = luma->width * luma->height;

  if (strength == 0)
    return;

  g_autoptr (Picture) excess = picture_new (luma->width, luma->height);
  for (gint i = 0; i < n; i++)
    excess->pixels[i][0] = luma->pixels[i][3] *
        MAX (luma->pixels[i][0] - threshold, 0) / MAX (1 - threshold, 0.01);

  g_autoptr (Picture) blurred =
      gaussian (excess, 1, read_number (e, "halo-size"), scene->pixel_aspect);
  for (gint i = 0; i < n; i++) {
    const gdouble b = blurred->pixels[i][0];

    light->pixels[i][0] += strength * (1 + knee) * b / (b + knee);
  }
}

/* The light on the phosphor times alpha in channel 0, and alpha. The scene's
 * memory owns it, as the next frame's trail. */
static const Picture *
expose (GstElement *e, const Scene *scene)
{
  g_autoptr (Picture) luma = luma_of (scene);
  g_autoptr (Picture) grid = grid_of (luma);
  g_autoptr (Picture) trail = scene->memory->trail;
  const gdouble auto_gain = follow_gain (e, scene, grid),
                gain = read_number (e, "gain") * auto_gain;
  const gdouble left = decay (scene, read_number (e, "persistence"));
  const gint n = luma->width * luma->height;
  Picture *light = picture_new (luma->width, luma->height);

  for (gint i = 0; i < n; i++) {
    light->pixels[i][0] = gain * luma->pixels[i][0];
    light->pixels[i][3] = luma->pixels[i][3];
  }
  add_halo (e, scene, luma, auto_gain, light);
  for (gint i = 0; i < n; i++)
    light->pixels[i][0] *= light->pixels[i][3];
  for (gint i = 0; i < n && trail; i++)
    light->pixels[i][0] = MAX (light->pixels[i][0], left * trail->pixels[i][0]);
  return scene->memory->trail = light;
}

typedef struct {
  guint32 key, frame_key;
  gint cell[2], shift[2];
} Grain;

static gint
wrapped_pixels (gdouble frames, gint side)
{
  return (gint) lround ((frames - floor (frames)) * side) % side;
}

static Grain
place_grain (GstElement *e, const Scene *scene)
{
  const gint width = scene->video->width, height = scene->video->height;
  const gdouble size = read_number (e, "noise-size") * height, t = scene->time;
  const guint64 microseconds = llround (t * 1e6);
  Grain grain = { hash ((guint32) read_number (e, "seed")) };

  grain.frame_key = hash ((guint32) microseconds ^
      hash ((guint32) (microseconds >> 32) + grain.key));
  grain.cell[0] = (gint) fmax (round (size / scene->pixel_aspect), 1);
  grain.cell[1] = (gint) fmax (round (size), 1);
  grain.shift[0] = wrapped_pixels ((2.0 * grain.frame_key / G_MAXUINT32 - 1) *
          sin (t / 2) * read_number (e, "noise-x-speed"),
      width);
  grain.shift[1] =
      wrapped_pixels (t * read_number (e, "noise-y-speed") / 20, height);
  return grain;
}

static Color
noise_at (const Grain *grain, const Picture *image, const Picture *frame,
    gint x, gint y)
{
  Color noise = { { 0 } };

  x = (x + grain->shift[0]) % frame->width;
  y = (y + grain->shift[1]) % frame->height;

  const guint32 start =
      noise_start (y / grain->cell[1], grain->key, 65536 / grain->cell[0]);
  const gdouble grey =
      noise_byte (start + x / grain->cell[0], grain->key) / 127.5;
  for (gint c = 0; c < 3; c++)
    noise.c[c] = image ? sample (image, (x + 0.5) / frame->width,
                             (y + 0.5) / frame->height, c, TRUE)
                       : grey;
  return noise;
}

void
reference_nightvision (GstElement *e, const Scene *scene, Picture *out)
{
  const gdouble brightness = read_number (e, "brightness"),
                contrast = read_number (e, "contrast");
  const gdouble distortion = read_number (e, "distortion"),
                scale = read_number (e, "scale");
  const gdouble vignette = read_number (e, "vignette"),
                scanlines = read_number (e, "scanlines"),
                noise = read_number (e, "noise");
  const gdouble n = fmin (read_number (e, "scanline-count"), out->height / 4.0),
                tiles = read_number (e, "scanline-tiles");
  const Color phosphor = read_color (e, "color");
  const Picture *exposure = expose (e, scene);
  const Grain grain = place_grain (e, scene);
  g_autoptr (Picture) vignette_image = read_layer (e, "vignette-location");
  g_autoptr (Picture) scanline_image = read_layer (e, "scanline-location");
  g_autoptr (Picture) noise_image = read_layer (e, "noise-location");

  FOR_EACH_PIXEL (out, x, y) {
    const gdouble u = (x + 0.5) / out->width, v = (y + 0.5) / out->height;
    const gdouble radius = sqrt ((u - 0.5) * (u - 0.5) + (v - 0.5) * (v - 0.5));
    const gdouble factor = scale * (1 + distortion * radius * radius * radius);
    const gdouble su = 0.5 + factor * (u - 0.5), sv = 0.5 + factor * (v - 0.5);
    const gdouble built_in_line = 0.5 + 0.5 * cos (2 * G_PI * n * v);
    const Color speckle = noise_at (&grain, noise_image, out, x, y);
    const gdouble alpha = sample (exposure, su, sv, 3, FALSE);
    gdouble light = unpremultiply (sample (exposure, su, sv, 0, FALSE), alpha);

    for (gint c = 0; c < 3; c++) {
      gdouble shade = vignette_image ? sample (vignette_image, su, sv, c, FALSE)
                                     : 1 - ramp (0.2, 0.6, factor * radius);
      gdouble line = scanline_image
          ? sample (scanline_image, u * tiles, v * tiles, c, TRUE)
          : built_in_line;
      gdouble tone = pow (light + brightness + phosphor.c[c], contrast) *
          lerp (1, shade, vignette) * lerp (1, line, scanlines) *
          lerp (1, speckle.c[c], noise);

      picture_at (out, x, y)[c] = MIN (tone, 1);
    }
    picture_at (out, x, y)[3] = alpha;
  }
}
