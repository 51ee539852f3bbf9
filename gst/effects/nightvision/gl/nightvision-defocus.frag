/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The first pass of the exposure's blur. Its light is weighted already. */
uniform sampler2D picture;

#define video_at(pixel) texelFetch (picture, pixel, 0)
#define weigh

#include "passes/reduce.glsl"
