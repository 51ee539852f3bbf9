/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Inputs and settings that the tests of the effects share. */
#pragma once

#include "support/rig.h"

#include <gst/check/gstcheck.h>
#include <math.h>

/* One of the bundled photographs, for any @index. */
Picture *scene_photo (gint index, gint width, gint height);

/* White branches, from one pixel to several wide, on black. */
Picture *scene_branches (gint width, gint height);

/* Rows of hard strokes, as of bold letters: white on black, or in pure colours
 * on blue. */
Picture *scene_strokes (gint width, gint height, gboolean is_colored);
Picture *scene_flat (gint width, gint height, gdouble luma);
/* Paints a grey disc with a smooth edge; position and radius in pixels. */
void scene_add_disc (Picture *picture, gdouble x, gdouble y, gdouble radius,
    gdouble luma);

Picture *scene_crop (const Picture *picture, gint left, gint top, gint width,
    gint height);
void scene_paste (Picture *frame, const Picture *picture, gint left, gint top);

/* A camera's grey noise, close to Gaussian. */
void scene_add_noise (Picture *picture, gdouble deviation, guint seed);

void scene_fill (Picture *picture, GstVideoRectangle area, gdouble luma);
void scene_scale (Picture *picture, gdouble factor);

/* A nightvision whose output is the light on its phosphor. */
Rig *scene_bare_tube (const gchar *settings);

/* Gives @rig a still mask, as RGBA. */
void scene_set_mask (Rig *rig, const Picture *mask);

/* Sets about half of the controllable properties: to an end of their range, to
 * near their default, or to anything. Returns them as for gst-launch. */
gchar *scene_randomize (GstElement *element, GRand *random);

/* Sets "name=value ...", and aborts at one that @element does not take. */
void scene_set (GstElement *element, const gchar *settings);

/* The mean of one channel over the whole picture. */
gdouble scene_mean (const Picture *picture, gint channel);

/* Behaviour over time is tested at each of these frame rates. */
#define N_RATES 2
#define RATE(index) ((index) ? 60 : 15)
#define FRAME_TIME(frame, rate) \
  gst_util_uint64_scale_int (frame, GST_SECOND, rate)

/* Fit for every pixel, where fail_unless writes to a file each time it passes.
 */
#define assert_near(actual, expected, tolerance)              \
  G_STMT_START                                                \
  {                                                           \
    gdouble actual_ = (actual), expected_ = (expected);       \
    if (!(fabs (actual_ - expected_) <= (tolerance)))         \
      fail ("%s is %g, not %g", #actual, actual_, expected_); \
  }                                                           \
  G_STMT_END

/* How many random settings to try: @usual, or LIGHTFX_TEST_ROUNDS. */
gint scene_rounds (gint usual);
