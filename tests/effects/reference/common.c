/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/reference/common.h"

gboolean
reference_may_read (GstElement *element, const gchar *name)
{
  /* These differ between twins that draw the same. */
  static const gchar *const unread[] = { "n-threads", "current-gain", NULL };
  const GParamSpec *spec =
      g_object_class_find_property (G_OBJECT_GET_CLASS (element), name);

  return spec && spec->owner_type == G_OBJECT_TYPE (element) &&
      !g_strv_contains (unread, name);
}

static void
read_value (GstElement *element, const gchar *name, GValue *value)
{
  if (!reference_may_read (element, name))
    g_error ("the reference may not read %s", name);
  g_object_get_property (G_OBJECT (element), name, value);
}

gdouble
read_number (GstElement *element, const gchar *name)
{
  g_auto (GValue) value = G_VALUE_INIT;
  g_auto (GValue) result = G_VALUE_INIT;

  read_value (element, name, &value);
  if (G_VALUE_HOLDS_BOOLEAN (&value))
    return g_value_get_boolean (&value);
  g_value_transform (&value, g_value_init (&result, G_TYPE_DOUBLE));
  return g_value_get_double (&result);
}

gboolean
is_set_to (GstElement *element, const gchar *name, const gchar *nick)
{
  g_auto (GValue) value = G_VALUE_INIT;

  read_value (element, name, &value);
  g_autofree gchar *text = gst_value_serialize (&value);
  return g_str_equal (text, nick);
}

Color
read_color (GstElement *element, const gchar *name)
{
  guint argb = (guint) read_number (element, name);

  return (Color){ { (argb >> 16 & 255) / 255.0, (argb >> 8 & 255) / 255.0,
      (argb & 255) / 255.0, (argb >> 24) / 255.0 } };
}

Picture *
read_layer (GstElement *element, const gchar *name)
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

Picture *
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

Picture *
grid_of (const Picture *luma)
{
  Picture *grid = picture_new (64, 36);

  FOR_EACH_PIXEL (grid, x, y) {
    gdouble sum = 0, weight = 0;

    for (gint i = 0; i < 12; i++) {
      const gdouble *tap =
          picture_at (luma, (2 * (4 * x + i % 4) + 1) * luma->width / 512,
              (2 * (3 * y + i / 4) + 1) * luma->height / 216);

      sum += tap[0] * tap[3];
      weight += tap[3];
    }
    picture_at (grid, x, y)[0] = weight > 0 ? sum / weight : 0;
    picture_at (grid, x, y)[3] = weight / 12;
  }
  return grid;
}

WIDE_VECTORS static void
convolve_widely (gdouble *restrict sums, gint n, const gdouble *row,
    const gdouble *weights, gint n_weights)
{
  memset (sums, 0, n * sizeof *sums);
  for (gint i = 0; i < n_weights; i++) {
    for (gint x = 0; x < n; x++)
      sums[x] += weights[i] * row[x + i];
  }
}

void
convolve (gdouble *sums, gint n, const gdouble *row, const gdouble *weights,
    gint n_weights)
{
  convolve_widely (sums, n, row, weights, n_weights);
}

/* Blurs along rows, and returns the result transposed. */
static Picture *
blur_rows (const Picture *in, gint n_channels, gdouble sigma)
{
  const gint radius = (gint) ceil (4.5 * sigma), width = in->width;
  gdouble *weights = g_new0 (gdouble, 2 * radius + 1);
  gdouble *row = g_new0 (gdouble, width + 2 * radius);
  gdouble *sums = g_new0 (gdouble, width);
  Picture *out = picture_new (in->height, width);
  gdouble total = 0;

  for (gint i = -radius; i <= radius; i++)
    total += weights[radius + i] = i ? exp (-0.5 * i * i / (sigma * sigma)) : 1;
  for (gint y = 0; y < in->height; y++) {
    for (gint c = 0; c < n_channels; c++) {
      for (gint x = 0; x < width + 2 * radius; x++)
        row[x] = picture_at (in, fold (x - radius, width, FALSE), y)[c];
      convolve (sums, width, row, weights, 2 * radius + 1);
      for (gint x = 0; x < width; x++)
        picture_at (out, y, x)[c] = sums[x] / total;
    }
  }
  g_free (sums);
  g_free (row);
  g_free (weights);
  return out;
}

Picture *
gaussian (const Picture *in, gint n_channels, gdouble sigma,
    gdouble pixel_aspect)
{
  g_autoptr (Picture) across =
      blur_rows (in, n_channels, sigma * in->height / pixel_aspect);

  return blur_rows (across, n_channels, sigma * in->height);
}
