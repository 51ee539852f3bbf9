/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/placement.h"

#include "scene/luma-histogram.h"

#include <string.h>

/* Rays need the picture around their light. Over this many frame heights out of
 * the picture, they give way to beams. */
#define HANDOVER 0.15f
/* The share of its rays that a hidden source keeps. */
#define HIDDEN_STRENGTH 0.3f

/* What current-light-x and current-light-y say. */
typedef struct {
  gdouble position[2], strength;
} Strongest;

static void
consider (Strongest *strongest, const gdouble position[2], gdouble strength)
{
  if (strength > strongest->strength)
    *strongest = (Strongest){ { position[0], position[1] }, strength };
}

static void
consider_light (Strongest *strongest, const LfxFrameParams *frame,
    const LfxLight *light)
{
  consider (strongest,
      (gdouble[]){ (light->x + 0.5) / frame->width,
          (light->y + 0.5) / frame->height },
      light->strength);
}

static void
track (LfxPlacement *self, const LfxFrameParams *frame, const LfxMeter *meter,
    Strongest *strongest)
{
  self->is_afresh |= lfx_tracker_follow (&self->tracker, frame, meter);
  self->steadiness = self->tracker.steadiness;
  for (gint i = 0; i < LFX_MAX_LIGHTS; i++) {
    LfxLamp *lamp = &self->tracker.lamps[i];
    LfxLight *light = &self->lights[i];

    *light = lfx_light_at (frame, lamp->position);
    light->strength = lfx_ramp (0, 1, (float) lamp->fade);
    /* A lamp that went out, or left the frame, keeps rays to fade with. */
    lamp->core.is_held = !lamp->followed;
    light->core = &lamp->core;
    consider_light (strongest, frame, light);
  }
}

/* Shares @strength between light @i and a fan of beams. */
static void
shine (LfxPlacement *self, const LfxFrameParams *frame, const LfxMeter *meter,
    gint i, const gdouble position[2], gdouble strength)
{
  const float outside = lfx_ramp (0, HANDOVER,
      (float) lfx_letterbox_distance (&meter->letterbox, position,
          frame->aspect));

  self->lights[i] = lfx_light_at (frame, position);
  self->lights[i].strength = strength * (1 - outside);
  lfx_beams_add_fan (&self->beams, position, strength * outside);
}

static void
count_scene (LfxLumaHistogram *scene, const LfxMeter *meter)
{
  for (gint i = 0; i < LFX_GRID_CELLS; i++)
    lfx_luma_histogram_add (scene, meter->luma[i], meter->weight[i]);
}

static void
follow (LfxPlacement *self, const LfxFrameParams *frame, const LfxMeter *meter,
    Strongest *strongest)
{
  const LfxRaysParams *params = lfx_rays_params (frame);

  self->is_afresh |= !self->is_following;
  if (self->is_afresh || params->light_x != self->start[0] ||
      params->light_y != self->start[1]) {
    self->spot[0] = self->start[0] = params->light_x;
    self->spot[1] = self->start[1] = params->light_y;
  } else {
    lfx_camera_motion_carry (&self->motion, self->spot);
  }

  /* Only auto-intensity would make a veil of a light that is out of view. */
  self->lights[0] = lfx_light_at (frame, self->spot);
  consider_light (strongest, frame, self->lights);
  if (params->auto_intensity) {
    LfxLumaHistogram scene = { 0 };

    count_scene (&scene, meter);
    lfx_beams_begin (&self->beams, frame, lfx_luma_histogram_top (&scene, 0.1f),
        self->is_afresh);
    shine (self, frame, meter, 0, self->spot, 1);
  } else {
    self->beams.n_fans = 0;
  }
}

/* Daylight stands in for the share of a source that is missing. */
static void
add_daylight (LfxPlacement *self, const LfxFrameParams *frame,
    const LfxMeter *meter, gdouble strength, Strongest *strongest)
{
  const gboolean showed = self->daylight_shows && !self->is_afresh;

  lfx_beams_aim_daylight (&self->beams, frame, meter, showed);
  for (gint i = 0; i < LFX_MAX_LIGHTS && !showed; i++) {
    const LfxSource *source = &self->sources.sources[i];
    const gdouble *at = source->position;

    if (source->fade > 0 && (at[0] < 0 || at[0] > 1 || at[1] < 0))
      lfx_beams_inherit_daylight (&self->beams, at);
  }
  self->daylight_shows = strength > 0;
  consider (strongest, self->beams.daylight, strength);
  if (!self->is_cut_out)
    lfx_beams_add_fan (&self->beams, self->beams.daylight,
        strength * lfx_rays_params (frame)->beams);
}

static void
find_sources (LfxPlacement *self, const LfxFrameParams *frame,
    const LfxMeter *meter, const LfxLumaDetail *detail, Strongest *strongest)
{
  LfxLumaHistogram scene = { 0 };
  LfxHighlights highlights;
  gdouble total = 0;

  count_scene (&scene, meter);
  lfx_highlights_find (&highlights, frame, meter, detail,
      lfx_luma_histogram_top (&scene, 0.5f),
      lfx_rays_params (frame)->alpha_mode != GODRAYS_ALPHA_KEEP);
  self->is_cut_out = highlights.is_cut_out;
  self->is_afresh |= lfx_source_tracker_advance (&self->sources, frame,
      &highlights, &self->motion);
  lfx_beams_begin (&self->beams, frame, lfx_luma_histogram_top (&scene, 0.1f),
      self->is_afresh);

  for (gint i = 0; i < LFX_MAX_LIGHTS; i++) {
    const LfxSource *source = &self->sources.sources[i];
    const gdouble share = lfx_ramp (0, 1, (float) source->fade);

    shine (self, frame, meter, i, source->position,
        share * lfx_lerp (HIDDEN_STRENGTH, 1, (float) source->visibility));
    consider (strongest, source->position, share);
    total += share;
  }
  /* Two that cross-fade sum to 1, but for rounding. */
  add_daylight (self, frame, meter, total > 0.999 ? 0 : 1 - total, strongest);
}

void
lfx_placement_advance (LfxPlacement *self, const LfxFrameParams *frame,
    const LfxMeter *meter, const LfxLumaDetail *detail)
{
  const LfxRaysParams *params = lfx_rays_params (frame);
  const gint mode = params->light_mode;
  Strongest strongest = { .strength = -1 };

  memset (self->lights, 0, sizeof self->lights);
  self->is_afresh = meter->is_cut;
  self->is_cut_out = FALSE;
  self->steadiness = 1;
  self->tracker.running &= mode == LFX_LIGHT_TRACK;
  self->sources.running &= mode == LFX_LIGHT_AUTO;
  if (lfx_rays_follows_camera (params)) {
    lfx_camera_motion_update (&self->motion, frame, meter);
  } else {
    self->motion.running = FALSE;
    self->beams.n_fans = 0;
  }

  if (mode == LFX_LIGHT_AUTO) {
    find_sources (self, frame, meter, detail, &strongest);
  } else if (mode == LFX_LIGHT_FOLLOW) {
    follow (self, frame, meter, &strongest);
  } else if (mode == LFX_LIGHT_TRACK) {
    track (self, frame, meter, &strongest);
  } else {
    self->lights[0] = mode == LFX_LIGHT_DIRECTION
        ? lfx_light_from_direction (frame)
        : mode == LFX_LIGHT_PARALLEL
        ? lfx_light_parallel (frame)
        : lfx_light_at (frame, (gdouble[]){ params->light_x, params->light_y });
    consider_light (&strongest, frame, self->lights);
  }
  self->is_following = mode == LFX_LIGHT_FOLLOW;

  lfx_frame_report (frame, "current-light-x", strongest.position[0]);
  lfx_frame_report (frame, "current-light-y", strongest.position[1]);
  lfx_frame_report (frame, "current-confidence",
      mode == LFX_LIGHT_AUTO ? self->sources.confidence : 0);
}
