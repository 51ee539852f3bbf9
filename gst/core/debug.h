/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The debug category of both plugins: GST_DEBUG=lightfx:5. */
#pragma once

#include <gst/gst.h>

GST_DEBUG_CATEGORY_EXTERN (lfx_debug);
#define GST_CAT_DEFAULT lfx_debug

void lfx_debug_init (void);
