/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Each makes an element out of an effect's CPU renderer. */
#pragma once

#include "pixels/context.h"

gboolean lfx_cpu_filter_register (GstPlugin *plugin,
    const LfxCpuRenderer *renderer);
gboolean lfx_cpu_aggregator_register (GstPlugin *plugin,
    const LfxCpuRenderer *renderer);
