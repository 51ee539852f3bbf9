/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* All that both twins decide about a frame before they draw it. A twin calls
 * lfx_rays_state_advance, finds the transmittance, fills the source grid if
 * that is wanted, calls lfx_rays_state_shade, and casts each light's rays. */
#pragma once

#include "core/phase.h"
#include "effects/godrays/intensity-meter.h"
#include "effects/godrays/placement.h"
#include "effects/godrays/shading-map.h"
#include "effects/godrays/threshold-meter.h"
#include "scene/bar-edges.h"

/* Starts as zeros. */
typedef struct {
  /* The frame, at the size that transmittance and light have. */
  LfxFrameParams canvas;
  gint occlusion; /* one of GODRAYS_FROM_* */
  gdouble threshold, softness;
  gint outline_radius; /* in pixels of the canvas; 0 without edges */
  GstVideoRectangle bounds; /* where the transmittance matters */
  gboolean
      blocks_border; /* the canvas's outermost pixels let nothing through */
  /* In pixels of the frame. No light falls outside it, and those of its sides
   * that are not the frame's are even. */
  GstVideoRectangle lit_area;

  gint n_lights; /* 0 if no rays show; beams are the last, if any */
  LfxLight lights[LFX_MAX_LIGHTS];
  gboolean wants_source;
  LfxSourceGrid source;

  /* From lfx_rays_state_shade on. */
  gdouble gain; /* on every light's strength */
  gboolean is_shaded; /* else there is one light, all of one colour */
  LfxShadingMap maps[LFX_MAX_LIGHTS];

  LfxMeter meter;
  LfxPlacement placement;
  LfxBarEdges bars;
  gdouble source_opacity; /* of a title that gives the light, or 1 */
  LfxPhase shimmer;
  LfxThresholdMeter threshold_meter;
  LfxIntensityMeter intensity_meter;
  gboolean threshold_runs, intensity_runs;
  LfxShadingScratch scratch;
} LfxRaysState;

gboolean lfx_rays_wants_luma_grid (const LfxRaysParams *params);
LfxDetailFlags lfx_rays_wanted_detail (const LfxRaysParams *params);

/* The first step of lfx_rays_state_advance, which needs no luma grid: all about
 * the transmittance and the source grid but an automatic threshold. */
void lfx_rays_state_plan_source (LfxRaysState *state,
    const LfxFrameParams *frame, LfxMask *mask);
/* After that step, whether some picture would make wants_source TRUE. */
gboolean lfx_rays_state_may_want_source (const LfxRaysState *state);
/* After that step, plans a frame with these lights, for GL to rehearse. */
void lfx_rays_state_pretend (LfxRaysState *state, gint n_cast,
    gboolean with_beams);

/* @luma_grid and @detail are read only as far as they are wanted. */
void lfx_rays_state_advance (LfxRaysState *state, const LfxFrameParams *frame,
    LfxMask *mask, const LfxLumaGrid *luma_grid, const LfxLumaDetail *detail);
void lfx_rays_state_shade (LfxRaysState *state);

static inline gboolean
lfx_rays_state_is_reduced (const LfxRaysState *state,
    const LfxFrameParams *frame)
{
  return state->canvas.width != frame->width ||
      state->canvas.height != frame->height;
}

/* For the lights' sake. Plain beams need none. */
static inline gboolean
lfx_rays_state_wants_transmittance (const LfxRaysState *state)
{
  return state->wants_source ||
      (state->n_lights > 0 && !state->lights[0].is_beams);
}
