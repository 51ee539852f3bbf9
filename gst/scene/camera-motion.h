/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* How the camera moves: a pan, a tilt, a roll and a zoom, which most of the
 * picture agrees on. */
#pragma once

#include "scene/meter.h"
#include "scene/structure.h"

#define LFX_MOTION_TERMS 6

/* Starts as zeros. */
typedef struct {
  gboolean running; /* clear it over frames that are not measured */
  float aspect;

  /* Frames are compared with one that is kept for a while, so that errors do
   * not add up while the camera rests. */
  LfxStructure anchor;
  gdouble anchor_age;
  float anchor_support;
  /* The way from the anchor to this frame; the last frame's step; and the ways
   * to that frame and the one before it. */
  float way[LFX_MOTION_TERMS], step[LFX_MOTION_TERMS];
  float from[LFX_MOTION_TERMS], to[LFX_MOTION_TERMS];
} LfxCameraMotion;

void lfx_camera_motion_update (LfxCameraMotion *self,
    const LfxFrameParams *frame, const LfxMeter *meter);

/* Moves a spot of the scene from its place in the last frame to that in this
 * one. @position is from 0 to 1 across the frame, and may lie outside it. */
void lfx_camera_motion_carry (const LfxCameraMotion *self, gdouble position[2]);
