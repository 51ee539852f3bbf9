/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* An element that draws with whichever twin suits the frames' memory. */
#pragma once

#include "core/effect.h"

/* The CPU twin must have been registered. */
gboolean lfx_auto_bin_register (GstPlugin *plugin, const LfxEffect *effect);
