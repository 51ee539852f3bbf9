/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "element/register.h"

#include "config.h"
#include "core/debug.h"
#include "element/headers-hash.h"
#include "settings/settings.h"

#include <gst/base/gstaggregator.h>

/* Metadata, since the registry knows that without loading the plugin. */
#define BUILD_KEY "lightfx-build"
#define BUILD VERSION "-" LFX_HEADERS_HASH

static gboolean
register_as (GstPlugin *plugin, const LfxEffect *effect, const gchar *prefix,
    GType parent, const GTypeInfo *info)
{
  g_autofree gchar *type_name =
      g_strconcat ("Gst", prefix, effect->type_name, NULL);
  g_autofree gchar *lower_prefix = g_ascii_strdown (prefix, -1);
  g_autofree gchar *name = g_strconcat (lower_prefix, effect->name, NULL);

  lfx_debug_init ();
  GType type = g_type_register_static (parent, type_name, info, 0);
  if (type)
    lfx_presets_implement (type);
  return type && gst_element_register (plugin, name, GST_RANK_NONE, type);
}

gboolean
lfx_element_register (GstPlugin *plugin, const LfxEffect *effect, gboolean gl,
    GType parent, const GTypeInfo *info)
{
  return register_as (plugin, effect, gl ? "GL" : "", parent, info);
}

gboolean
lfx_element_register_auto (GstPlugin *plugin, const LfxEffect *effect,
    const GTypeInfo *info)
{
  return register_as (plugin, effect, "Auto", GST_TYPE_BIN, info);
}

static void
add_template (GstElementClass *klass, const gchar *name,
    GstPadDirection direction, GstPadPresence presence, const gchar *caps_text,
    GType pad_type)
{
  GstCaps *caps = gst_caps_from_string (caps_text);

  GST_MINI_OBJECT_FLAG_SET (caps, GST_MINI_OBJECT_FLAG_MAY_BE_LEAKED);
  gst_element_class_add_pad_template (klass,
      gst_pad_template_new_with_gtype (name, direction, presence, caps,
          pad_type));
  gst_caps_unref (caps);
}

static void
describe (GstElementClass *klass, const LfxEffect *effect, const gchar *suffix,
    const gchar *caps, const gchar *mask_caps, GType pad_type)
{
  g_autofree gchar *title = g_strconcat (effect->title, suffix, NULL);

  gst_element_class_set_metadata (klass, title, "Filter/Effect/Video",
      effect->description, "The gst-lightfx authors");
  add_template (klass, "src", GST_PAD_SRC, GST_PAD_ALWAYS, caps, pad_type);
  /* Once the video is linked, a link by no name tries only the first. */
  if (effect->takes_mask)
    add_template (klass, "mask", GST_PAD_SINK, GST_PAD_REQUEST, mask_caps,
        pad_type);
  add_template (klass, effect->takes_mask ? "video" : "sink", GST_PAD_SINK,
      GST_PAD_ALWAYS, caps, pad_type);
}

void
lfx_element_class_describe (GstElementClass *klass, const LfxEffect *effect,
    gboolean gl, const gchar *caps, const gchar *mask_caps)
{
  lfx_settings_install (G_OBJECT_CLASS (klass), effect, !gl);
  if (gl)
    gst_element_class_add_static_metadata (klass, BUILD_KEY, BUILD);
  describe (klass, effect, gl ? " (OpenGL)" : "", caps, mask_caps,
      effect->takes_mask ? GST_TYPE_AGGREGATOR_PAD : GST_TYPE_PAD);
}

gboolean
lfx_element_is_of_this_build (GstElementFactory *factory)
{
  return g_strcmp0 (gst_element_factory_get_metadata (factory, BUILD_KEY),
             BUILD) == 0;
}

void
lfx_element_class_describe_auto (GstElementClass *klass,
    const LfxEffect *effect, const gchar *caps)
{
  lfx_settings_install (G_OBJECT_CLASS (klass), effect, TRUE);
  describe (klass, effect, " (CPU or OpenGL)", caps, caps, GST_TYPE_GHOST_PAD);
}

void
lfx_element_class_describe_pairer (GstElementClass *klass,
    const LfxEffect *effect, const gchar *caps)
{
  describe (klass, effect, "", caps, caps, GST_TYPE_AGGREGATOR_PAD);
}
