/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What the effects' references share. */
#pragma once

#include "effects/reference.h"

#include <math.h>

typedef struct {
  gdouble c[4];
} Color;

#define FOR_EACH_PIXEL(picture, x, y)              \
  for (gint y = 0; (y) < (picture)->height; (y)++) \
    for (gint x = 0; (x) < (picture)->width; (x)++)

/* For the few loops in which the tests would spend most of their time. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__SANITIZE_THREAD__)
#define WIDE_VECTORS __attribute__ ((target_clones ("fma", "default")))
#else
#define WIDE_VECTORS
#endif

/* Each draws @out from the properties of @e, before mix. */
void reference_nightvision (GstElement *e, const Scene *scene, Picture *out);
void reference_nightgoggles (GstElement *e, const Scene *scene, Picture *out);
void reference_godrays (GstElement *e, const Scene *scene, Picture *out);

/* The light on nightvision's phosphor times alpha in channel 0, and alpha. The
 * scene's memory owns it, as the next frame's trail. */
const Picture *reference_exposure (GstElement *e, const Scene *scene);

gdouble read_number (GstElement *element, const gchar *name);
gboolean is_set_to (GstElement *element, const gchar *name, const gchar *nick);
Color read_color (GstElement *element, const gchar *name);
/* The image that a *-location names, or NULL. */
Picture *read_layer (GstElement *element, const gchar *name);

/* Luma in channel 0, and the video's alpha. */
Picture *luma_of (const Scene *scene);
/* The meters' 64×36 cells of a picture from luma_of, in the same channels. */
Picture *grid_of (const Picture *luma);
/* The mean of a grid, where lamps count for little. */
gdouble scene_luma (const Picture *grid);
/* Moves the remembered noise of the camera on, and returns its deviation. */
gdouble follow_camera_noise (const Scene *scene, const Picture *grid);
/* Moves the scene's remembered auto-gain on, and returns it. */
gdouble follow_gain (GstElement *e, const Scene *scene, const Picture *grid);
/* Each of @n @sums is of @row from its own place on, times @weights. */
void convolve (gdouble *sums, gint n, const gdouble *row,
    const gdouble *weights, gint n_weights);
/* Blurs the first @n_channels. @sigma is in frame heights. */
Picture *gaussian (const Picture *in, gint n_channels, gdouble sigma,
    gdouble pixel_aspect);

static inline gdouble
aspect_of (const Scene *scene)
{
  return scene->pixel_aspect * scene->video->width / scene->video->height;
}

static inline gdouble
lerp (gdouble a, gdouble b, gdouble t)
{
  return a + t * (b - a);
}

static inline gdouble
ramp (gdouble a, gdouble b, gdouble x)
{
  if (a == b)
    return x >= a - 1e-12;

  gdouble t = CLAMP ((x - a) / (b - a), 0, 1);
  return t * t * (3 - 2 * t);
}

/* Only HDR video passes white, by the share of it that is @shown. */
static inline gdouble
limit (gdouble color, gdouble input, gdouble shown)
{
  return MIN (color, 1 + shown * MAX (input - 1, 0));
}

/* Less than half a step of 8-bit alpha shows nothing. */
static inline gdouble
unpremultiply (gdouble value, gdouble alpha)
{
  return value / MAX (alpha, 0.5 / 255);
}

/* What is left, after this frame, of something that decays. */
static inline gdouble
decay (const Scene *scene, gdouble time_constant)
{
  return time_constant > 0
      ? exp (-fabs (scene->time - scene->memory->time) / time_constant)
      : 0;
}

/* The released noise is defined by these numbers. */
static inline guint32
hash (guint32 x)
{
  x *= 0x9e3779b1U;
  x = (x ^ x >> 15) * 0x85ebca77U;
  return (x ^ x >> 13) * 0xc2b2ae3dU;
}

static inline guint32
noise_start (guint32 row, guint32 key, guint32 n_starts)
{
  return (hash (row ^ ~key) >> 16) * n_starts >> 16;
}

static inline guint32
noise_byte (guint32 position, guint32 key)
{
  return hash (position + key) >> 24;
}

static inline gint
fold (gint i, gint size, gboolean tiled)
{
  return tiled ? (i % size + size) % size : CLAMP (i, 0, size - 1);
}

static inline Color
sample_color (const Picture *picture, gdouble u, gdouble v, gboolean tiled)
{
  gdouble x = u * picture->width - 0.5, y = v * picture->height - 0.5;
  gint left = (gint) x - (x < 0), top = (gint) y - (y < 0);
  gint x0 = fold (left, picture->width, tiled),
       x1 = fold (left + 1, picture->width, tiled);
  gint y0 = fold (top, picture->height, tiled),
       y1 = fold (top + 1, picture->height, tiled);
  Color color;

  for (gint c = 0; c < 4; c++)
    color.c[c] = lerp (lerp (picture_at (picture, x0, y0)[c],
                           picture_at (picture, x1, y0)[c], x - left),
        lerp (picture_at (picture, x0, y1)[c], picture_at (picture, x1, y1)[c],
            x - left),
        y - top);
  return color;
}

static inline gdouble
sample (const Picture *picture, gdouble u, gdouble v, gint c, gboolean tiled)
{
  return sample_color (picture, u, v, tiled).c[c];
}
