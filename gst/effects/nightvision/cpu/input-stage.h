/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What the tube senses of the input, as levels: luma or infrared. */
#pragma once

#include "effects/nightvision/nightvision.h"
#include "pixels/reader.h"

/* Spoils the channels of @row, and returns the row that holds the signal. It is
 * an LfxSenseFunc of LfxVisionParams. */
guint16 *lfx_input_stage_sense (gconstpointer params, const LfxReader *input,
    gint y, LfxSpan columns, const LfxRow *row);
