/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* ORC has no type of three bytes, so 24-bit RGB goes through 32-bit pixels. */
#pragma once

#include "dsp/target.h"

/* Only the 32-bit pixels need their padding. Their fourth byte means nothing.
 */
LFX_DECLARE_VARIANTS (lfx_packed24_to_32, guint8 *packed32,
    const guint8 *packed24, gint n);
#define lfx_packed24_to_32 LFX_PICK_VARIANT (lfx_packed24_to_32)
LFX_DECLARE_VARIANTS (lfx_packed24_from_32, guint8 *packed24,
    const guint8 *packed32, gint n);
#define lfx_packed24_from_32 LFX_PICK_VARIANT (lfx_packed24_from_32)
