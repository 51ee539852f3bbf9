/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The pool of light from an infrared lamp on the camera. It is smooth, so it
 * rides on the local gain's maps and costs no step of its own. */
#pragma once

#include "effects/nightvision/local-gain.h"

/* Multiplies this frame's maps by the lamp's light. */
void lfx_hot_spot_light (LfxLocalGain *local, const LfxFrameParams *frame);
