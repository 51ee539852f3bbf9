/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "config.h"
#include "gl/adapters.h"

#define DECLARE(name) extern const LfxGlRenderer lfx_##name##_gl;
#define LIST(name) &lfx_##name##_gl,

LFX_FOR_EACH_EFFECT (DECLARE)
static const LfxGlRenderer *const renderers[] = { LFX_FOR_EACH_EFFECT (LIST) };

static gboolean
plugin_init (GstPlugin *plugin)
{
  gboolean registered = TRUE;

  for (gsize i = 0; i < G_N_ELEMENTS (renderers); i++) {
    if (renderers[i]->effect->takes_mask)
      registered &= lfx_gl_aggregator_register (plugin, renderers[i]);
    else
      registered &= lfx_gl_filter_register (plugin, renderers[i]);
  }
  return registered;
}

GST_PLUGIN_DEFINE (GST_VERSION_MAJOR, GST_VERSION_MINOR, lightfxgl,
    "Night vision, goggles and god rays in OpenGL", plugin_init, VERSION,
    "LGPL", PACKAGE_NAME, PACKAGE_ORIGIN)
