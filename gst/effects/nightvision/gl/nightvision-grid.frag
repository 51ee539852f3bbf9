/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/gl/nightvision-sense.glsl"
#include "passes/luma-grid.glsl"
