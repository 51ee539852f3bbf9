/* Each makes an element out of an effect's GL renderer. */
#pragma once

#include "passes/stage.h"

gboolean lfx_gl_filter_register (GstPlugin *plugin,
    const LfxGlRenderer *renderer);
gboolean lfx_gl_aggregator_register (GstPlugin *plugin,
    const LfxGlRenderer *renderer);
