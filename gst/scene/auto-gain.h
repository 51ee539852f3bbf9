/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Automatic gain control: the factor that brings a scene to a mean luma. */
#pragma once

#include "scene/meter.h"

/* A cell counts for at most this many times the scene's mean. */
#define LFX_LAMP_LIMIT 6

/* Its properties, as a member `auto_gain` of an effect's parameters. */
typedef struct {
  gboolean enabled;
  gdouble target, max, time;
} LfxAutoGainParams;

#define LFX_AUTO_GAIN_PROPERTIES(initially)                                    \
  LFX_BOOLEAN ("auto-gain", auto_gain.enabled, initially,                      \
      "Whether the gain follows the scene, so that dark and bright ones both " \
      "show"),                                                                 \
      LFX_DOUBLE ("auto-gain-target", auto_gain.target, 0, 1, 0.3,             \
          "Mean luma that auto-gain aims for, where 1 is white; higher is "    \
          "brighter"),                                                         \
      LFX_DOUBLE ("auto-gain-max", auto_gain.max, 1, 64, 16,                   \
          "Largest factor that auto-gain applies; higher sees further into "   \
          "the dark"),                                                         \
      LFX_DOUBLE ("auto-gain-time", auto_gain.time, 0, 10, 0.5,                \
          "Time constant of auto-gain, in seconds; higher adapts more slowly")

#define LFX_CURRENT_GAIN_READING  \
  LFX_READING ("current-gain", 1, \
      "Factor on the last frame drawn: gain times auto-gain")

/* Starts as zeros. */
typedef struct {
  gdouble gain; /* 0 until it has seen a frame that is not black */
} LfxAutoGain;

/* The mean luma, but for lamps so bright that they would outweigh the scene. */
float lfx_scene_luma (const LfxMeter *meter);

/* This frame's factor. While it is off that is 1, and @meter is not read. */
gdouble lfx_auto_gain_advance (LfxAutoGain *self,
    const LfxAutoGainParams *params, const LfxFrameParams *frame,
    const LfxMeter *meter);
