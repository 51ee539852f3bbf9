/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A lamp's light fades away steadily and alike on every side, where a lit thing
 * ends at its outline. */
#pragma once

#include "scene/meter.h"

/* From 0 to 1: how much the picture around @cell is like that. */
float lfx_glow_find (const LfxMeter *meter, float aspect, gint cell);
