/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/scenes.h"

Picture *
scene_photo (gint index, gint width, gint height)
{
  static const gchar *const names[] = { "night-bridge-lamps.jpg",
    "rays-forest.jpg", "person-astronaut.jpg", "night-dark-field.jpg" };

  return picture_load (names[index % G_N_ELEMENTS (names)], width, height);
}

Picture *
scene_strokes (gint width, gint height, gboolean is_colored)
{
  Picture *picture = picture_new (width, height);

  for (gint y = 0; y < height; y++) {
    for (gint x = 0; x < width; x++) {
      const gboolean is_stroke = x % 23 < 9 && y % 61 >= 24;
      const gint lit = !is_colored ? 7 * is_stroke
          : is_stroke              ? 1 + y / 61 % 3
                                   : 4;

      for (gint c = 0; c < 3; c++)
        picture_at (picture, x, y)[c] = lit >> c & 1;
    }
  }
  return picture;
}

Picture *
scene_flat (gint width, gint height, gdouble luma)
{
  Picture *picture = picture_new (width, height);

  for (gint i = 0; i < width * height; i++) {
    for (gint c = 0; c < 3; c++)
      picture->pixels[i][c] = luma;
  }
  return picture;
}

void
scene_add_disc (Picture *picture, gdouble x, gdouble y, gdouble radius,
    gdouble luma)
{
  for (gint row = MAX ((gint) (y - radius - 1), 0);
       row < MIN (y + radius + 1, picture->height); row++) {
    for (gint column = MAX ((gint) (x - radius - 1), 0);
         column < MIN (x + radius + 1, picture->width); column++) {
      gdouble cover = radius + 0.5 - hypot (column + 0.5 - x, row + 0.5 - y);
      gdouble *pixel = picture_at (picture, column, row);

      for (gint c = 0; c < 3; c++)
        pixel[c] += CLAMP (cover, 0, 1) * (luma - pixel[c]);
    }
  }
}

Picture *
scene_crop (const Picture *picture, gint left, gint top, gint width,
    gint height)
{
  Picture *part = picture_new (width, height);

  for (gint y = 0; y < height; y++)
    memcpy (picture_at (part, 0, y), picture_at (picture, left, top + y),
        width * sizeof part->pixels[0]);
  return part;
}

void
scene_paste (Picture *frame, const Picture *picture, gint left, gint top)
{
  for (gint y = 0; y < picture->height; y++)
    memcpy (picture_at (frame, left, top + y), picture_at (picture, 0, y),
        picture->width * sizeof picture->pixels[0]);
}

void
scene_add_noise (Picture *picture, gdouble deviation, guint seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);

  for (gint i = 0; i < picture->width * picture->height; i++) {
    gdouble noise = 0;

    for (gint term = 0; term < 3; term++)
      noise += g_rand_double_range (random, -deviation, deviation);
    for (gint c = 0; c < 3; c++)
      picture->pixels[i][c] = CLAMP (picture->pixels[i][c] + noise, 0, 1);
  }
}

void
scene_fill (Picture *picture, GstVideoRectangle area, gdouble luma)
{
  for (gint i = 0; i < 3 * area.w * area.h; i++)
    picture_at (picture, area.x + i / 3 % area.w,
        area.y + i / 3 / area.w)[i % 3] = luma;
}

void
scene_scale (Picture *picture, gdouble factor)
{
  for (gint i = 0; i < 3 * picture->width * picture->height; i++)
    picture->pixels[i / 3][i % 3] *= factor;
}

Rig *
scene_bare_tube (const gchar *settings)
{
  Rig *rig = rig_new ("%snightvision contrast=1 brightness=0 color=0 "
                      "vignette=0 scanlines=0 noise=0 "
                      "distortion=0 scale=1 halo=0 auto-gain=false",
      twin_prefix ());

  scene_set (rig->element, settings);
  return rig;
}

Picture *
scene_branches (gint width, gint height)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  Picture *picture = picture_new (width, height);

  for (gint branch = 0; branch < 30; branch++) {
    gdouble x = g_rand_double (random) * width,
            y = g_rand_double (random) * height;
    gdouble angle = g_rand_double (random) * 2 * G_PI,
            radius = 0.5 + branch % 4;

    for (gint step = 0; step < height / 2; step++)
      scene_add_disc (picture, x + step * cos (angle), y + step * sin (angle),
          radius, 1);
  }
  for (gint i = 0; i < 3 * width * height; i++)
    picture->pixels[i / 3][i % 3] =
        round (picture->pixels[i / 3][i % 3] * 255) / 255;
  return picture;
}

void
scene_set_mask (Rig *rig, const Picture *mask)
{
  GstVideoInfo info = video_info ("RGBA", mask->width, mask->height, NULL);

  rig_push_mask (rig, &info, picture_encode (mask, &info));
}

static gchar *
random_value (GParamSpec *spec, GRand *random)
{
  gchar text[G_ASCII_DTOSTR_BUF_SIZE];

  if (G_IS_PARAM_SPEC_BOOLEAN (spec))
    return g_strdup (g_rand_boolean (random) ? "true" : "false");
  if (G_IS_PARAM_SPEC_UINT (spec) &&
      G_PARAM_SPEC_UINT (spec)->maximum < G_MAXINT)
    return g_strdup_printf ("%d",
        g_rand_int_range (random, (gint) G_PARAM_SPEC_UINT (spec)->minimum,
            (gint) G_PARAM_SPEC_UINT (spec)->maximum + 1));
  if (G_IS_PARAM_SPEC_UINT (spec))
    return g_strdup_printf ("0x%08x", g_rand_int (random));
  if (G_IS_PARAM_SPEC_ENUM (spec)) {
    const GEnumClass *choices = G_PARAM_SPEC_ENUM (spec)->enum_class;
    return g_strdup (
        choices->values[g_rand_int_range (random, 0, (gint) choices->n_values)]
            .value_nick);
  }

  const GParamSpecDouble *range = G_PARAM_SPEC_DOUBLE (spec);
  gdouble value = g_rand_double_range (random, range->minimum, range->maximum),
          kind = g_rand_double (random);
  if (kind < 0.15)
    value = g_rand_boolean (random) ? range->minimum : range->maximum;
  else if (kind < 0.5)
    value = range->default_value + (value - range->default_value) / 5;
  return g_strdup (g_ascii_formatd (text, sizeof text, "%.5g", value));
}

gchar *
scene_randomize (GstElement *element, GRand *random)
{
  g_autofree GParamSpec **specs =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (element), NULL);
  GString *settings = g_string_new (NULL);

  for (GParamSpec **spec = specs; *spec; spec++) {
    if (!((*spec)->flags & GST_PARAM_CONTROLLABLE) ||
        g_str_equal ((*spec)->name, "n-threads") || g_rand_boolean (random))
      continue;

    g_autofree gchar *value = random_value (*spec, random);
    g_string_append_printf (settings, " %s=%s", (*spec)->name, value);
  }
  scene_set (element, settings->str);
  return g_string_free (settings, FALSE);
}

void
scene_set (GstElement *element, const gchar *settings)
{
  g_auto (GStrv) words = g_strsplit (settings, " ", -1);

  for (gchar **word = words; *word; word++) {
    g_auto (GStrv) parts = g_strsplit (*word, "=", 2);

    if (!**word)
      continue;

    GParamSpec *spec =
        g_object_class_find_property (G_OBJECT_GET_CLASS (element), parts[0]);
    g_auto (GValue) value = G_VALUE_INIT;

    if (!spec || !parts[1] ||
        !gst_value_deserialize (g_value_init (&value, spec->value_type),
            parts[1]))
      g_error ("cannot set %s", *word);
    g_object_set_property (G_OBJECT (element), parts[0], &value);
  }
}

gdouble
scene_mean (const Picture *picture, gint channel)
{
  gdouble sum = 0;

  for (gint i = 0; i < picture->width * picture->height; i++)
    sum += picture->pixels[i][channel];
  return sum / picture->width / picture->height;
}

gint
scene_rounds (gint usual)
{
  const gchar *rounds = g_getenv ("LIGHTFX_TEST_ROUNDS");

  return rounds ? (gint) g_ascii_strtoll (rounds, NULL, 10) : usual;
}
