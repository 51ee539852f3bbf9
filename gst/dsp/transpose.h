/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Turns rows into columns. */
#pragma once

#include "dsp/target.h"

/* Whole blocks of 32 by 32 samples; strides are in bytes. */
LFX_DECLARE_VARIANTS (lfx_transpose_bytes, gpointer out, gssize out_stride,
    gconstpointer in, gssize in_stride, gint in_width, gint in_height);
#define lfx_transpose_bytes LFX_PICK_VARIANT (lfx_transpose_bytes)
LFX_DECLARE_VARIANTS (lfx_transpose_words, gpointer out, gssize out_stride,
    gconstpointer in, gssize in_stride, gint in_width, gint in_height);
#define lfx_transpose_words LFX_PICK_VARIANT (lfx_transpose_words)
