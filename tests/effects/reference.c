/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/reference.h"

#include <math.h>

typedef struct {
  gdouble c[4];
} Color;

static gdouble
number (GstElement *element, const gchar *name)
{
  g_auto (GValue) value = G_VALUE_INIT;
  g_auto (GValue) result = G_VALUE_INIT;

  g_object_get_property (G_OBJECT (element), name, &value);
  if (G_VALUE_HOLDS_BOOLEAN (&value))
    return g_value_get_boolean (&value);
  g_value_transform (&value, g_value_init (&result, G_TYPE_DOUBLE));
  return g_value_get_double (&result);
}

static gboolean
is (GstElement *element, const gchar *name, const gchar *nick)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_object_get_property (G_OBJECT (element), name, &value);
  g_autofree gchar *text = gst_value_serialize (&value);
  return g_str_equal (text, nick);
}

static Color
color (GstElement *element, const gchar *name)
{
  guint argb = (guint) number (element, name);

  return (Color){ { (argb >> 16 & 255) / 255.0, (argb >> 8 & 255) / 255.0,
      (argb & 255) / 255.0, (argb >> 24) / 255.0 } };
}

static gdouble
lerp (gdouble a, gdouble b, gdouble t)
{
  return a + t * (b - a);
}

static gdouble
ramp (gdouble a, gdouble b, gdouble x)
{
  if (a == b)
    return x >= a - 1e-12;

  gdouble t = CLAMP ((x - a) / (b - a), 0, 1);
  return t * t * (3 - 2 * t);
}

static Picture *
layer (GstElement *element, const gchar *name)
{
  g_autofree gchar *path = NULL;

  g_object_get (element, name, &path, NULL);
  if (!path)
    return NULL;

  Picture *image = picture_load (path, -1, -1);
  for (gint i = 0; i < image->width * image->height; i++) {
    for (gint c = 0; c < 3; c++)
      image->pixels[i][c] = lerp (1, image->pixels[i][c], image->pixels[i][3]);
  }
  return image;
}

static inline gint
fold (gint i, gint size, gboolean tiled)
{
  return tiled ? (i % size + size) % size : CLAMP (i, 0, size - 1);
}

static inline gdouble
sample (const Picture *picture, gdouble u, gdouble v, gint c, gboolean tiled)
{
  gdouble x = u * picture->width - 0.5, y = v * picture->height - 0.5;
  gint left = (gint) x - (x < 0), top = (gint) y - (y < 0);
  gint x0 = fold (left, picture->width, tiled),
       x1 = fold (left + 1, picture->width, tiled);
  gint y0 = fold (top, picture->height, tiled),
       y1 = fold (top + 1, picture->height, tiled);

  return lerp (lerp (picture_at (picture, x0, y0)[c],
                   picture_at (picture, x1, y0)[c], x - left),
      lerp (picture_at (picture, x0, y1)[c], picture_at (picture, x1, y1)[c],
          x - left),
      y - top);
}

/* Luma in channel 0, and the video's alpha. */
static Picture *
luma_of (const Scene *scene)
{
  const Picture *from = scene->luma ? scene->luma : scene->video;
  Picture *luma = picture_new (from->width, from->height);

  for (gint i = 0; i < from->width * from->height; i++) {
    luma->pixels[i][0] = pixel_luma (from->pixels[i]);
    luma->pixels[i][3] = scene->video->pixels[i][3];
  }
  return luma;
}

#define FOR_EACH_PIXEL(picture, x, y)              \
  for (gint y = 0; (y) < (picture)->height; (y)++) \
    for (gint x = 0; (x) < (picture)->width; (x)++)

static Picture *
gaussian (const Picture *in, gdouble sigma, gint dx, gint dy)
{
  const gint radius = (gint) ceil (4 * sigma);
  gdouble *weights = g_new0 (gdouble, radius + 1);
  Picture *out = picture_new (in->width, in->height);
  gdouble total = weights[0] = 1;

  for (gint i = 1; i <= radius; i++) {
    weights[i] = exp (-0.5 * i * i / (sigma * sigma));
    total += 2 * weights[i];
  }
  FOR_EACH_PIXEL (in, x, y) {
    for (gint i = -radius; i <= radius; i++) {
      const gdouble *pixel =
          picture_at (in, fold (x + i * dx, in->width, FALSE),
              fold (y + i * dy, in->height, FALSE));

      for (gint c = 0; c < 3; c++)
        picture_at (out, x, y)[c] += pixel[c] * weights[abs (i)] / total;
    }
  }
  g_free (weights);
  return out;
}

static void
nightgoggles (GstElement *e, const Scene *scene, gdouble aspect, Picture *out)
{
  const gdouble sigma = number (e, "blur") * out->height,
                gain = number (e, "gain");
  const gdouble glow = number (e, "glow"),
                saturation = number (e, "saturation");
  const gdouble radius = number (e, "lens-radius"),
                edge = number (e, "lens-edge");
  const gdouble lens_x = number (e, "lens-x"), lens_y = number (e, "lens-y");
  const gdouble separation = number (e, "lens-separation"),
                stretch = number (e, "lens-stretch");
  const Color glow_color = color (e, "glow-color"),
              vision = color (e, "vision-color"),
              lens = color (e, "lens-color");
  const gboolean active = number (e, "active") != 0,
                 no_lens = is (e, "lens-shape", "none");
  const gdouble one[4] = { 0 }, two[4] = { -0.5, 0.5, 0.5, 0.5 },
                four[4] = { -1, -1 / 3.0, 1 / 3.0, 1 };
  const gdouble *k = is (e, "lens-shape", "quad") ? four
      : is (e, "lens-shape", "double")            ? two
                                                  : one;
  g_autoptr (Picture) across =
      gaussian (scene->video, sigma / scene->pixel_aspect, 1, 0);
  g_autoptr (Picture) blurred = gaussian (across, sigma, 0, 1);

  FOR_EACH_PIXEL (out, x, y) {
    const gdouble u = (x + 0.5) / out->width, v = (y + 0.5) / out->height;
    const gdouble *input = picture_at (scene->video, x, y),
                  *soft = picture_at (blurred, x, y);
    gdouble luma = gain * pixel_luma (soft), inside = no_lens;

    for (gint i = 0; i < 4; i++) {
      gdouble d = hypot (((u - lens_x) * aspect - k[i] * separation) / stretch,
          v - lens_y);
      inside = fmax (inside, 1 - ramp (radius - edge, radius, d));
    }
    for (gint c = 0; c < 3; c++) {
      gdouble seen = lerp (luma, gain * soft[c], saturation) +
          glow * luma * glow_color.c[c] + vision.c[c];
      picture_at (out, x, y)[c] = lerp (lerp (input[c], lens.c[c], lens.c[3]),
          active ? seen : input[c], inside);
    }
    picture_at (out, x, y)[3] = input[3];
  }
}

static void
nightvision (GstElement *e, const Scene *scene, Picture *out)
{
  const gdouble gain = number (e, "gain"),
                brightness = number (e, "brightness"),
                contrast = number (e, "contrast");
  const gdouble distortion = number (e, "distortion"),
                scale = number (e, "scale");
  const gdouble vignette = number (e, "vignette"),
                scanlines = number (e, "scanlines"),
                noise = number (e, "noise");
  const gdouble n = fmin (number (e, "scanline-count"), out->height / 4.0),
                tiles = number (e, "scanline-tiles");
  const Color phosphor = color (e, "color");
  g_autoptr (Picture) luma = luma_of (scene);
  g_autoptr (Picture) vignette_image = layer (e, "vignette-location");
  g_autoptr (Picture) scanline_image = layer (e, "scanline-location");
  g_autoptr (Picture) noise_image = layer (e, "noise-location");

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
          pow (light + brightness + phosphor.c[c], contrast) *
          lerp (1, shade, vignette) * lerp (1, line, scanlines) *
          lerp (1, grain, noise);
    }
    picture_at (out, x, y)[3] = sample (luma, su, sv, 3, FALSE);
  }
}

/* In channel 0, at the size of the mask or else of the video. */
static Picture *
openness (GstElement *e, const Scene *scene)
{
  const gdouble threshold = number (e, "threshold"),
                softness = number (e, "softness");
  const gboolean invert = number (e, "mask-invert") != 0,
                 automatic = is (e, "mask-channel", "auto");
  gboolean by_alpha = is (e, "mask-channel", "alpha");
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
  const gdouble azimuth = number (e, "light-azimuth") * G_PI / 180,
                elevation = number (e, "light-elevation") * G_PI / 180;
  const gdouble f = 2 * tan (number (e, "field-of-view") * G_PI / 360),
                z = cos (elevation) * cos (azimuth);

  p[0] = number (e, "light-x");
  p[1] = number (e, "light-y");
  if (!is (e, "light-mode", "direction"))
    return 1;
  if (z < 1e-9)
    return 0;
  p[0] = 0.5 + cos (elevation) * sin (azimuth) / aspect / (f * z);
  p[1] = 0.5 - sin (elevation) / (f * z);
  return z;
}

static void
godrays (GstElement *e, const Scene *scene, gdouble aspect, Picture *out)
{
  const gdouble length = number (e, "length"), size = number (e, "light-size"),
                feather = number (e, "feather");
  const gboolean screen = is (e, "blend", "screen"),
                 composite = is (e, "output", "composite");
  const gboolean occlusion = is (e, "output", "occlusion");
  const Color tint = color (e, "color");
  g_autoptr (Picture) open = openness (e, scene);
  g_autoptr (Picture) image = layer (e, "color-location");
  gdouble p[2], strength = place_light (e, aspect, p) * number (e, "intensity");

  g_assert_true (number (e, "noise") == 0);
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
          : under + light * (screen ? 1 - under : 1);
    }
    picture_at (out, x, y)[3] = composite ? input[3] : 1;
  }
}

Picture *
reference_render (GstElement *element, const Scene *scene)
{
  const gchar *name = GST_OBJECT_NAME (gst_element_get_factory (element));
  const Picture *video = scene->video;
  const gdouble aspect = scene->pixel_aspect * video->width / video->height,
                mix = number (element, "mix");
  Picture *out = picture_new (video->width, video->height);

  if (g_str_has_suffix (name, "nightgoggles"))
    nightgoggles (element, scene, aspect, out);
  else if (g_str_has_suffix (name, "nightvision"))
    nightvision (element, scene, out);
  else
    godrays (element, scene, aspect, out);

  for (gint i = 0; i < video->width * video->height; i++) {
    for (gint c = 0; c < 4; c++)
      out->pixels[i][c] =
          lerp (video->pixels[i][c], CLAMP (out->pixels[i][c], 0, 1), mix);
  }
  return out;
}
