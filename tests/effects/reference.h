/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The effects' formulas, literally and in floating point. This uses none of the
 * product's code, only the property values of @element. It leaves out what is
 * random or remembers earlier frames. */
#pragma once

#include "support/picture.h"

typedef struct {
  const Picture *video;
  const Picture *luma; /* stands for the video's luma, or NULL */
  const Picture *mask; /* or NULL */
  gdouble pixel_aspect;
  gint n_taps; /* of godrays */
} Scene;

#define DEFINING_TAPS 200

/* NULL for an effect that has no reference. */
Picture *reference_render (GstElement *element, const Scene *scene);
