/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "auto/bin.h"
#include "config.h"
#include "cpu/adapters.h"

#define DECLARE(name) extern const LfxCpuRenderer lfx_##name##_cpu;
#define LIST(name) &lfx_##name##_cpu,

LFX_FOR_EACH_EFFECT (DECLARE)
static const LfxCpuRenderer *const renderers[] = { LFX_FOR_EACH_EFFECT (LIST) };

static gboolean
plugin_init (GstPlugin *plugin)
{
  gboolean registered = TRUE;

  for (gsize i = 0; i < G_N_ELEMENTS (renderers); i++) {
    if (renderers[i]->effect->takes_mask)
      registered &= lfx_cpu_aggregator_register (plugin, renderers[i]);
    else
      registered &= lfx_cpu_filter_register (plugin, renderers[i]);
    registered &= lfx_auto_bin_register (plugin, renderers[i]->effect);
  }
  return registered;
}

GST_PLUGIN_DEFINE (GST_VERSION_MAJOR, GST_VERSION_MINOR, lightfx,
    "Night vision, goggles and god rays", plugin_init, VERSION, "LGPL",
    PACKAGE_NAME, PACKAGE_ORIGIN)
