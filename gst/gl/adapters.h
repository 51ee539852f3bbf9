/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Each makes an element out of an effect's GL renderer. */
#pragma once

#include "passes/context.h"

gboolean lfx_gl_filter_register (GstPlugin *plugin,
    const LfxGlRenderer *renderer);
gboolean lfx_gl_aggregator_register (GstPlugin *plugin,
    const LfxGlRenderer *renderer);
