/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The effects' formulas, literally and in floating point. This uses none of the
 * product's code, only the property values of @element. Its meters know
 * nothing of blank surrounds. */
#pragma once

#include "support/picture.h"

/* What a run of frames carries from one to the next. Starts as zeros. */
typedef struct {
  gdouble time, gain;
  gdouble before_flash, flash_time; /* of auto-gate */
  gboolean is_light_changing;
  gdouble exposure, level, luma; /* of local-gain */
  gdouble camera_noise, stretch;
  gboolean knows_noise;
  Picture *trail, *denoised, *grid, *changes;
} Memory;

void memory_clear (Memory *memory);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Memory, memory_clear)

typedef struct {
  const Picture *video;
  const Picture *luma; /* stands for the video's luma, or NULL */
  const Picture *mask; /* or NULL */
  gdouble pixel_aspect;
  gint n_taps; /* of godrays */
  gdouble time; /* in seconds */
  gboolean is_cut; /* from the last frame */
  gboolean is_fading; /* for two frames or more */
  Memory *memory; /* NULL for a frame on its own */
} Scene;

#define DEFINING_TAPS 200

/* Aborts for an effect that has no reference. */
Picture *reference_render (GstElement *element, const Scene *scene);

/* Whether a picture of the reference may depend on this property. */
gboolean reference_may_read (GstElement *element, const gchar *name);

/* Whether godrays has a setting that it works out on a coarse grid. */
gboolean reference_rays_are_metered (GstElement *element);
