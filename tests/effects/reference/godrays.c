/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* One light of godrays, in a frame on its own. A tracked light stands where the
 * element says that it does. */
#include "effects/reference/godrays.h"

static void
place_parallel (Rays *rays)
{
  const gdouble angle = read_number (rays->e, "light-angle") * G_PI / 180;
  const gdouble distance = 100 * hypot (rays->aspect, 1);

  rays->is_parallel = TRUE;
  rays->x = rays->aspect / 2 - distance * sin (angle);
  rays->y = 0.5 - distance * cos (angle);
  rays->radius = INFINITY;
  rays->length /= distance;
  rays->heading = G_PI / 2 - angle;
  rays->magnification = 500;
  rays->entry =
      distance - (fabs (sin (angle)) * rays->aspect + fabs (cos (angle))) / 2;
}

static void
place_by_direction (Rays *rays)
{
  const gdouble azimuth = read_number (rays->e, "light-azimuth") * G_PI / 180;
  const gdouble elevation =
      read_number (rays->e, "light-elevation") * G_PI / 180;
  const gdouble f =
      2 * tan (read_number (rays->e, "field-of-view") * G_PI / 360);
  const gdouble z = cos (elevation) * cos (azimuth);

  rays->facing = z < 1e-9 ? 0 : z;
  if (rays->facing > 0) {
    rays->x = rays->aspect / 2 + cos (elevation) * sin (azimuth) / (f * z);
    rays->y = 0.5 - sin (elevation) / (f * z);
  }
}

static gboolean
can_have_beams (GstElement *e)
{
  return is_set_to (e, "light-mode", "auto") ||
      (is_set_to (e, "light-mode", "follow") &&
          read_number (e, "auto-intensity") != 0);
}

/* In a frame on its own, auto's light is outside only if there is no source. */
static void
give_way_to_beams (Rays *rays)
{
  const gdouble across = fabs (rays->x - rays->aspect / 2) - rays->aspect / 2;
  const gdouble down = fabs (rays->y - 0.5) - 0.5;
  const gdouble outside =
      ramp (0, 0.15, hypot (fmax (across, 0), fmax (down, 0)));

  rays->facing = 1 - outside;
  rays->beams = outside *
      (is_set_to (rays->e, "light-mode", "auto")
              ? read_number (rays->e, "beams")
              : 1);
}

static Rays
read_rays (GstElement *e, const Scene *scene)
{
  static const gdouble paces[4] = { 0.53, -0.87, 1.21, -1.63 };
  const guint32 key = hash ((guint32) read_number (e, "seed"));
  const gboolean tracks =
      is_set_to (e, "light-mode", "track") || rays_follow_camera (e);
  const gint step =
      is_set_to (e, "quality", "fast") && !is_set_to (e, "output", "occlusion")
      ? 2
      : 1;
  Rays rays = { e, scene, aspect_of (scene),
    (scene->video->width + step - 1) / step,
    (scene->video->height + step - 1) / step,
    read_number (e, tracks ? "current-light-x" : "light-x") * aspect_of (scene),
    read_number (e, tracks ? "current-light-y" : "light-y"), .facing = 1,
    .length = read_number (e, "length"),
    .radius = read_number (e, "light-size") / 2,
    .feather = read_number (e, "feather"),
    .definition = read_number (e, "definition"), .magnification = 1,
    .shimmer = read_number (e, "shimmer"),
    .streaks = read_number (e, "streaks"), .streak_key = hash (key + 1) };

  for (guint32 i = 0; i < 4; i++)
    rays.phases[i] = noise_byte (i, key) +
        paces[i] * read_number (e, "shimmer-speed") * scene->time;
  if (is_set_to (e, "light-mode", "direction"))
    place_by_direction (&rays);
  if (is_set_to (e, "light-mode", "parallel"))
    place_parallel (&rays);
  if (can_have_beams (e))
    give_way_to_beams (&rays);
  return rays;
}

gdouble
rays_bearing (const Rays *rays, gdouble dx, gdouble dy)
{
  return rays->magnification *
      remainder (atan2 (dy, dx) - rays->heading, 2 * G_PI);
}

gdouble
rays_octave (const Rays *rays, gdouble bearing, guint32 n_cells)
{
  const gdouble at = (bearing / (2 * G_PI) + 1) * n_cells;
  const guint32 cell = (guint32) at, key = rays->streak_key + 256 * n_cells;

  return lerp (noise_byte (cell % n_cells, key),
             noise_byte ((cell + 1) % n_cells, key), ramp (0, 1, at - cell)) /
      127.5 -
      1;
}

gdouble
rays_pattern (const Rays *rays, gdouble bearing, gdouble distance)
{
  const gdouble *phases = rays->phases;
  gdouble factor = 1;

  if (rays->shimmer > 0)
    factor += rays->shimmer *
        (0.25 * sin (7 * bearing + phases[0]) +
            0.3 * sin (16 * bearing + phases[1]) +
            0.25 * sin (27 * bearing + phases[2]) +
            0.2 * sin (45 * bearing + phases[3]));
  if (rays->streaks == 0)
    return factor;

  const gdouble streaked = factor +
      rays->streaks *
          (0.42 * rays_octave (rays, bearing, 23) +
              0.35 * rays_octave (rays, bearing, 59) +
              0.23 * rays_octave (rays, bearing, 151));
  return lerp (factor, CLAMP (streaked, 0, 2),
      fmin (pow (distance / CORE, 2), 1));
}

/* Where the tap at @k of the way from the light falls, for each column. */
typedef struct {
  gdouble k;
  gint first, end; /* the columns that can reach into the disc */
  gdouble *across, *fraction;
  gint *left;
} Tap;

static Tap
place_tap (const Rays *rays, gdouble k)
{
  const gdouble pixel = rays->aspect / rays->width;
  Tap tap = { k, rays->width, 0, g_new (gdouble, rays->width),
    g_new (gdouble, rays->width), g_new (gint, rays->width) };

  for (gint x = 0; x < rays->width; x++) {
    const gdouble dx = k * ((x + 0.5) * pixel - rays->x);
    const gdouble at = CLAMP ((rays->x + dx) / pixel - 0.5, 0, rays->width - 1);

    tap.across[x] = dx;
    tap.left[x] = (gint) at;
    tap.fraction[x] = at - tap.left[x];
    if (fabs (dx) < rays->radius) {
      tap.first = MIN (tap.first, x);
      tap.end = x + 1;
    }
  }
  return tap;
}

/* Samples a @row of the transmittance at the tap's columns. */
static void
sample_row (const Tap *tap, const gdouble *row, gdouble *restrict line)
{
  for (gint x = tap->first; x < tap->end; x++)
    line[x] = lerp (row[tap->left[x]], row[tap->left[x] + 1], tap->fraction[x]);
}

/* For a row of pixels whose taps fall @dy below the light, and @fraction of the
 * way from one sampled row to the next. */
WIDE_VECTORS static void
add_row (const Rays *given, const Tap *tap, gdouble dy, const gdouble *upper,
    const gdouble *lower, gdouble fraction, gdouble *restrict sums)
{
  const Rays rays = *given;
  const gboolean meets_core = rays_core_share (&rays, dy * dy) > 0;

  for (gint x = tap->first; x < tap->end; x++) {
    const gdouble squared = tap->across[x] * tap->across[x] + dy * dy;
    gdouble open = lerp (upper[x], lower[x], fraction);

    if (meets_core)
      open = lerp (open, rays.core[3], rays_core_share (&rays, squared));
    sums[x] += rays_disc (&rays, squared) * open;
  }
}

/* Adds the tap at @k to each pixel's sum. Neighbouring rows share their
 * samples. @open is from pack_open. */
static void
add_tap (const Rays *rays, const gdouble *open, gdouble k, gdouble *sums)
{
  const Tap tap = place_tap (rays, k);
  const gssize stride = rays->width + 1;
  gdouble *lines[2] = { g_new0 (gdouble, rays->width),
    g_new0 (gdouble, rays->width) };
  gint sampled = -1; /* the last row in lines, which take turns */

  for (gint y = 0; y < rays->height; y++, sums += rays->width) {
    const gdouble dy = k * ((y + 0.5) / rays->height - rays->y);
    const gdouble row =
        CLAMP ((rays->y + dy) * rays->height - 0.5, 0, rays->height - 1);
    const gint top = (gint) row;

    if (fabs (dy) >= rays->radius)
      continue;
    for (gint next = MAX (sampled + 1, top); next <= top + 1; next++)
      sample_row (&tap, open + next * stride, lines[next & 1]);
    sampled = top + 1;
    add_row (rays, &tap, dy, lines[top & 1], lines[sampled & 1], row - top,
        sums);
  }
  g_free (lines[0]);
  g_free (lines[1]);
  g_free (tap.across);
  g_free (tap.fraction);
  g_free (tap.left);
}

/* The transmittance alone, with its last column and row repeated. */
static gdouble *
pack_open (const Rays *rays)
{
  gdouble *open =
      g_new (gdouble, (gsize) (rays->width + 1) * (rays->height + 1));
  gdouble *to = open;

  for (gint y = 0; y <= rays->height; y++) {
    for (gint x = 0; x <= rays->width; x++)
      *to++ = picture_at (rays->open, MIN (x, rays->width - 1),
          MIN (y, rays->height - 1))[0];
  }
  return open;
}

/* The mean along the way to each pixel, times the pattern, in channel 0. */
static Picture *
gather (const Rays *rays)
{
  const gint n_taps = rays->scene->n_taps;
  Picture *means = picture_new (rays->width, rays->height);
  gdouble *sums = g_new0 (gdouble, (gsize) rays->width * rays->height);
  gdouble *open = pack_open (rays);
  const gboolean is_patterned = rays->shimmer > 0 || rays->streaks > 0;

  for (gint i = 0; i < n_taps; i++)
    add_tap (rays, open, 1 - rays->length * i / (n_taps - 1), sums);
  for (gint y = 0; y < rays->height; y++) {
    for (gint x = 0; x < rays->width; x++) {
      const gdouble dx = (x + 0.5) / rays->width * rays->aspect - rays->x;
      const gdouble dy = (y + 0.5) / rays->height - rays->y;

      picture_at (means, x, y)[0] = sums[y * rays->width + x] / n_taps *
          (is_patterned ? rays_pattern (rays, rays_bearing (rays, dx, dy),
                              hypot (dx, dy))
                        : 1);
    }
  }
  g_free (open);
  g_free (sums);
  return means;
}

static Picture *
find_light (const Rays *rays)
{
  GstElement *e = rays->e;
  const gboolean metered = read_number (e, "auto-intensity") != 0;
  const gdouble gain = read_number (e, "intensity") * rays->facing *
      rays->presence * (metered ? rays_auto_gain (rays) : 1);
  const gdouble noise = read_number (e, "noise");
  const guint32 key = hash ((guint32) read_number (e, "seed"));
  const Color color = read_color (e, "color");
  g_autoptr (Picture) image = read_layer (e, "color-location");
  g_autoptr (Picture) beams = rays->beams > 0 ? rays_draw_beams (rays) : NULL;
  const gdouble intensity = read_number (e, "intensity");
  Picture *out = gather (rays);

  FOR_EACH_PIXEL (out, x, y) {
    const gdouble u = (x + 0.5) / out->width, v = (y + 0.5) / out->height;
    const gdouble dx = u * rays->aspect - rays->x, dy = v - rays->y;
    const gdouble grain = 1 -
        noise * noise_byte (noise_start (y, key, 65536) + x, key) / 255 *
            ramp (-0.251, 1, 2 * (dx * dx + dy * dy));
    const Color shading = rays->shading
        ? rays_look_up (rays, rays->shading, u, v)
        : (Color){ { color.c[0], color.c[1], color.c[2], 0 } };
    const gdouble shaft = fmax (picture_at (out, x, y)[0] - shading.c[3], 0);

    for (gint c = 0; c < 3; c++) {
      const gdouble light = grain *
          (gain * shaft * shading.c[c] +
              (beams ? intensity * picture_at (beams, x, y)[c] : 0)) *
          (image ? sample (image, u, v, c, FALSE) : 1);

      picture_at (out, x, y)[c] = metered ? shoulder (light) : light;
    }
  }
  return out;
}

static gboolean
is_black_line (const Picture *video, gint axis, gint index)
{
  for (gint i = 0; i < (axis ? video->width : video->height); i++) {
    const gdouble *pixel =
        axis ? picture_at (video, i, index) : picture_at (video, index, i);

    if (pixel_luma (pixel) > 0 || pixel[3] == 0)
      return FALSE;
  }
  return TRUE;
}

/* The first and the last line between a pair of clean bars, across or down. */
static void
find_picture (const Picture *video, gint axis, gint lines[2])
{
  const gint n = axis ? video->height : video->width;
  gint first = 0, end = n;

  while (first < end && is_black_line (video, axis, first))
    first++;
  while (first < end && is_black_line (video, axis, end - 1))
    end--;
  lines[0] = first > 0 && end < n ? GST_ROUND_UP_2 (first) : 0;
  lines[1] = (first > 0 && end < n ? GST_ROUND_DOWN_2 (end) : n) - 1;
}

static void
draw_light (const Rays *rays, Picture *out)
{
  g_autoptr (Picture) light = find_light (rays);
  gint columns[2] = { 0, G_MAXINT }, rows[2] = { 0, G_MAXINT };

  if (read_number (rays->e, "keep-bars") != 0) {
    find_picture (rays->scene->video, 0, columns);
    find_picture (rays->scene->video, 1, rows);
  }
  FOR_EACH_PIXEL (out, x, y) {
    const Color color = sample_color (light, (x + 0.5) / out->width,
        (y + 0.5) / out->height, FALSE);
    const gboolean is_lit =
        x >= columns[0] && x <= columns[1] && y >= rows[0] && y <= rows[1];

    for (gint c = 0; c < 3; c++)
      picture_at (out, x, y)[c] = is_lit ? MIN (color.c[c], 1) : 0;
  }
}

/* What a unit of light adds to @under. */
static gdouble
room (gdouble under, gboolean screen, gboolean darken)
{
  if (darken)
    return -under;
  return screen ? fmax (1 - under, 0) : 1;
}

/* Turns the light in @out into the result. */
static void
composite (GstElement *e, const Picture *video, Picture *out)
{
  const gboolean alone = is_set_to (e, "output", "rays");
  const gboolean screen = !alone && is_set_to (e, "blend", "screen");
  const gboolean darken = !alone && is_set_to (e, "blend", "darken");
  const gboolean straight = is_set_to (e, "alpha-mode", "straight");
  const gboolean covers = !is_set_to (e, "alpha-mode", "keep");
  const gdouble opacity = covers ? read_number (e, "opacity") : 1;
  const gdouble nothing[4] = { 0, 0, 0, !covers };

  for (gint i = 0; i < out->width * out->height; i++) {
    const gdouble *input = alone ? nothing : video->pixels[i];
    gdouble *pixel = out->pixels[i];
    const gdouble cover =
        covers ? fmax (pixel[0], fmax (pixel[1], pixel[2])) : 0;

    pixel[3] =
        fmin (input[3] + cover * room (input[3], screen || darken, FALSE), 1);

    const gdouble divisor =
        straight ? fmax (pixel[3], input[3] > 0 ? 0 : 4 / 255.0) : 1;
    for (gint c = 0; c < 3; c++) {
      const gdouble under = input[c] * (straight ? input[3] : 1);

      pixel[c] =
          limit ((under + pixel[c] * room (under, screen, darken)) / divisor,
              input[c], 1) *
          (straight ? 1 : opacity);
    }
    pixel[3] *= opacity;
  }
}

static gboolean
is_shaded (GstElement *e)
{
  return can_have_beams (e) || read_number (e, "definition") > 0 ||
      read_number (e, "reach") > 0 || read_number (e, "source-color") > 0 ||
      read_number (e, "auto-intensity") != 0 ||
      read_color (e, "tail-color").c[3] > 0;
}

gboolean
reference_rays_are_metered (GstElement *element)
{
  return is_shaded (element) || read_number (element, "auto-threshold") != 0;
}

void
reference_godrays (GstElement *e, const Scene *scene, Picture *out)
{
  Rays rays = read_rays (e, scene);

  rays_find_transmittance (&rays);
  if (is_set_to (e, "output", "occlusion")) {
    for (gint i = 0; i < out->width * out->height; i++) {
      for (gint c = 0; c < 4; c++)
        out->pixels[i][c] = c < 3 ? 1 - rays.open->pixels[i][0] : 1;
    }
  } else {
    if (is_shaded (e))
      rays_find_shading (&rays);
    draw_light (&rays, out);
    composite (e, scene->video, out);
  }
  g_free (rays.open);
  g_free (rays.shading);
  g_free (rays.shafts);
}
