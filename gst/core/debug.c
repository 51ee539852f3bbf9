/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "core/debug.h"

GST_DEBUG_CATEGORY (lfx_debug);

void
lfx_debug_init (void)
{
  GST_DEBUG_CATEGORY_INIT (lfx_debug, "lightfx", 0, "Light effects");
}
