/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Draws beams into a shading map. They are soft enough for its few nodes. */
#pragma once

#include "effects/godrays/beams.h"
#include "effects/godrays/shading-map.h"

/* @light gives their pattern. @source, which may be NULL, gives them its hue,
 * and its shadows if @is_masked. */
void lfx_beam_map_draw (LfxShadingMap *map, const LfxFrameParams *frame,
    LfxBeams *beams, const LfxLight *light, const LfxSourceGrid *source,
    gboolean is_masked);
