/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Automatic gain control: the factor that brings a scene to a mean luma. */
#pragma once

#include "scene/gain-gate.h"

/* A cell counts for at most this many times the scene's mean. */
#define LFX_LAMP_LIMIT 6

/* Its properties, as a member `auto_gain` of an effect's parameters. */
typedef struct {
  gboolean enabled, gate;
  gdouble target, max, time, peak;
} LfxAutoGainParams;

#define LFX_AUTO_GAIN_PROPERTIES(initially)                                    \
  LFX_BOOLEAN ("auto-gain", auto_gain.enabled, initially,                      \
      "Whether the gain follows the scene, so that dark and bright ones both " \
      "show"),                                                                 \
      LFX_DOUBLE ("auto-gain-target", auto_gain.target, 0, 1, 0.3,             \
          "Luma that auto-gain aims for, where 1 is white; higher is "         \
          "brighter"),                                                         \
      LFX_DOUBLE ("auto-gain-max", auto_gain.max, 1, 64, 16,                   \
          "Largest factor that auto-gain applies; higher sees further into "   \
          "the dark"),                                                         \
      LFX_DOUBLE ("auto-gain-time", auto_gain.time, 0, 10, 0.5,                \
          "Time constant of auto-gain, in seconds; higher adapts more "        \
          "slowly"),                                                           \
      LFX_DOUBLE ("auto-gain-peak", auto_gain.peak, 0, 1, 0,                   \
          "Share of the metering that goes by the highlights; higher keeps a " \
          "lit part of a dark scene from burning out"),                        \
      LFX_BOOLEAN ("auto-gate", auto_gain.gate, FALSE,                         \
          "Whether auto-gain jumps at a cut, ducks a flash and lets a fade "   \
          "fade, as a gated tube does")

#define LFX_CURRENT_GAIN_READING  \
  LFX_READING ("current-gain", 1, \
      "Factor on the last frame drawn: gain times auto-gain")

/* Starts as zeros. */
typedef struct {
  gdouble gain; /* 0 until it has seen a frame that is not black */
  LfxGainGate gate;
} LfxAutoGain;

/* The mean luma, but for lamps so bright that they would outweigh the scene. */
float lfx_scene_luma (const LfxMeter *meter);

/* From 1 for a picture to 0 for a frame that the gate takes for black. */
static inline float
lfx_auto_gain_picture (const LfxAutoGain *self)
{
  return self->gate.running ? self->gate.fade.picture : 1;
}

/* This frame's factor. While it is off that is 1, and @meter is not read. */
gdouble lfx_auto_gain_advance (LfxAutoGain *self,
    const LfxAutoGainParams *params, const LfxFrameParams *frame,
    const LfxMeter *meter);
