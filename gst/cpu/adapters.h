/* Each makes an element out of an effect's CPU renderer. */
#pragma once

#include "kernels/canvas.h"

gboolean lfx_cpu_filter_register (GstPlugin *plugin,
    const LfxCpuRenderer *renderer);
gboolean lfx_cpu_aggregator_register (GstPlugin *plugin,
    const LfxCpuRenderer *renderer);
