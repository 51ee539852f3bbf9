/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/reference/common.h"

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

static gdouble
soft_noise_at (const Grain *grain, gint x, gint y)
{
  const gdouble lower = fmod ((gdouble) y / grain->cell[1], 1);
  gdouble rows[2];

  for (gint i = 0; i < 2; i++) {
    const guint32 along =
        x + noise_start (y / grain->cell[1] + i, grain->frame_key, 65536);
    const guint32 cell = along / grain->cell[0];

    rows[i] = lerp (noise_byte (cell, ~grain->key),
                  noise_byte (cell + 1, ~grain->key),
                  (gdouble) along / grain->cell[0] - cell) /
            127.5 -
        1;
  }
  return lerp (rows[0], rows[1], lower) / hypot (lower, 1 - lower);
}

/* One of the squares that hold a spot each, and a position in it. */
typedef struct {
  gdouble x, y, random[4];
} Square;

static Square
square_at (gdouble x, gdouble y, guint32 key)
{
  const guint32 id = hash ((guint32) x + hash ((guint32) y + key));
  Square square = { x - floor (x), y - floor (y) };

  for (guint32 i = 0; i < 4; i++)
    square.random[i] = (hash (id ^ hash (i)) >> 16) / 65536.0;
  return square;
}

static gdouble
spot (const Square *square, gdouble radius)
{
  const gdouble distance =
      hypot (square->x - lerp (radius, 1 - radius, square->random[0]),
          square->y - lerp (radius, 1 - radius, square->random[1]));

  return fmax (1 - pow (distance / radius, 2), 0);
}

static gdouble
scintillate (gdouble light, gdouble amount, const Grain *grain,
    const Scene *scene, gint x, gint y)
{
  const gdouble side = scene->video->height / 18.0;
  const Square square = square_at ((x + 0.5) * scene->pixel_aspect / side,
      (y + 0.5) / side, grain->frame_key);

  light += 0.16 * amount * pow (fmax (1 - light / 0.8, 0), 2) *
      soft_noise_at (grain, x, y);
  if (square.random[2] >= 0.12 * amount)
    return fmax (light, 0);
  return fmax (light, 0) +
      (0.2 + 0.6 * pow (square.random[3], 2)) *
      pow (spot (&square, CLAMP (1.4 / side, 0.06, 0.5)), 2);
}

static gdouble
blemish_at (gdouble amount, const Grain *grain, const Scene *scene, gint x,
    gint y)
{
  const gdouble side = scene->video->height / 5.0;
  const Square square = square_at ((x + 0.5) * scene->pixel_aspect / side,
      (y + 0.5) / side, grain->key);

  return 0.9 * ramp (0, 0.1, amount - 2 * square.random[2]) *
      ramp (0, 0.7, spot (&square, 0.022 + 0.06 * pow (square.random[3], 3)));
}

/* A seam is where the two closest bundles are equally far. */
static gdouble
seam_at (const Scene *scene, gint x, gint y)
{
  const gdouble pitch = fmax (scene->video->height / 15.0, 6), root3 = sqrt (3);
  const gdouble u = fmod ((x + 0.5) / round (pitch / scene->pixel_aspect), 1),
                v = fmod ((y + 0.5) / round (pitch * root3), 1) * root3;
  const gdouble centers[7][2] = { { 0.5, 0.5 }, { 0, 0 }, { 1, 0 }, { 0, 1 },
    { 1, 1 }, { -0.5, 0.5 }, { 1.5, 0.5 } };
  gdouble closest = 9, second = 9;

  for (gint i = 0; i < 7; i++) {
    const gdouble squared =
        pow (u - centers[i][0], 2) + pow (v - centers[i][1] * root3, 2);

    second = MIN (second, MAX (squared, closest));
    closest = MIN (closest, squared);
  }
  return 1 - ramp (0, fmax (1.5 / pitch, 0.045), (second - closest) / 2);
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
  const Picture *sharp = reference_exposure (e, scene);
  const gdouble blur = read_number (e, "blur");
  g_autoptr (Picture) soft =
      blur > 0 ? gaussian (sharp, 4, blur, scene->pixel_aspect) : NULL;
  const Picture *exposure = soft ? soft : sharp;
  const Grain grain = place_grain (e, scene);
  const gdouble honeycomb = read_number (e, "honeycomb"),
                blemishes = read_number (e, "blemishes");
  const gdouble gain = read_number (e, "gain") *
      (read_number (e, "auto-gain") != 0 ? scene->memory->gain : 1);
  const gdouble shot_noise =
      read_number (e, "scintillation") * sqrt (fmin (gain, 12) / 4);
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
    const gdouble blemish =
        blemishes > 0 ? blemish_at (blemishes, &grain, scene, x, y) : 0;

    if (honeycomb > 0)
      light *= 1 - 0.3 * honeycomb * seam_at (scene, x, y);
    if (shot_noise > 0)
      light = scintillate (light, shot_noise, &grain, scene, x, y);
    for (gint c = 0; c < 3; c++) {
      gdouble shade = vignette_image ? sample (vignette_image, su, sv, c, FALSE)
                                     : 1 - ramp (0.2, 0.6, factor * radius);
      gdouble line = scanline_image
          ? sample (scanline_image, u * tiles, v * tiles, c, TRUE)
          : built_in_line;
      gdouble tone = pow (light + brightness + phosphor.c[c], contrast) *
          lerp (1, shade, vignette) * lerp (1, line, scanlines) *
          lerp (1, speckle.c[c], noise);

      picture_at (out, x, y)[c] = MIN (tone, 1) * (1 - blemish);
    }
    picture_at (out, x, y)[3] = alpha;
  }
}
