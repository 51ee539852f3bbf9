/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* ORC has no type of three bytes, so 24-bit RGB goes through quads. */
#pragma once

#include "dsp/target.h"

/* Only the quads need their padding. Their fourth byte means nothing. */
LFX_DECLARE_VARIANTS (lfx_packed24_to_32, guint8 *quads, const guint8 *triples,
    gint n);
#define lfx_packed24_to_32 LFX_PICK_VARIANT (lfx_packed24_to_32)
LFX_DECLARE_VARIANTS (lfx_packed24_from_32, guint8 *triples,
    const guint8 *quads, gint n);
#define lfx_packed24_from_32 LFX_PICK_VARIANT (lfx_packed24_from_32)
