/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Lets an effect draw on HDR video as it does on SDR. It is given a working
 * picture of 16 bits, with chroma for each pixel, whose samples are in
 * proportion to the formulas' values. What it changes goes back as a
 * difference, so the rest keeps every bit. */
#pragma once

#include "pixels/context.h"

/* In place of @renderer's own function. The working picture is in @plane. */
void lfx_hdr_render (LfxPlane *plane, const LfxCpuRenderer *renderer,
    gpointer state, const LfxCpuContext *context);
