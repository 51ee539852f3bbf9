/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Soft beams from outside the frame, which need no bright pixel: where they
 * come from, and how strong they are. */
#pragma once

#include "effects/godrays/godrays.h"
#include "scene/meter.h"

/* The beams from one place. */
typedef struct {
  gdouble position[2]; /* from 0 to 1 across the frame */
  gdouble strength;
} LfxFan;

/* Starts as zeros. */
typedef struct {
  /* This frame's: of the sources that are out of view, and of the daylight that
   * stands in for a source. */
  LfxFan fans[LFX_MAX_LIGHTS + 1];
  gint n_fans;
  gdouble level; /* the luma that the brightest tenth of the scene is above */
  float hue[3];
  gboolean has_hue;

  gdouble daylight[2]; /* its position */
  gint side; /* -1 or 1: it comes from the left or the right */
  gdouble doubt; /* the seconds for which the other side has been brighter */
} LfxBeams;

/* Begins a frame, with no fans. @level is this frame's own. */
void lfx_beams_begin (LfxBeams *self, const LfxFrameParams *frame, float level,
    gboolean afresh);

void lfx_beams_add_fan (LfxBeams *self, const gdouble position[2],
    gdouble strength);

/* Puts the daylight above the frame, on the brighter side. Once it shows, it
 * only drifts there. */
void lfx_beams_aim_daylight (LfxBeams *self, const LfxFrameParams *frame,
    const LfxMeter *meter, gboolean shows);

/* Puts it where a source went out of the frame, unless that is low. */
void lfx_beams_inherit_daylight (LfxBeams *self, const gdouble position[2]);
