/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "element/register.h"

#include "core/debug.h"
#include "element/presets.h"
#include "element/settings.h"

#include <gst/base/gstaggregator.h>

gboolean
lfx_element_register (GstPlugin *plugin, const LfxEffect *effect, gboolean gl,
    GType parent, const GTypeInfo *info)
{
  gchar *type_name =
      g_strconcat (gl ? "GstGL" : "Gst", effect->type_name, NULL);
  gchar *name = g_strconcat (gl ? "gl" : "", effect->name, NULL);

  lfx_debug_init ();
  GType type = g_type_register_static (parent, type_name, info, 0);
  if (type)
    lfx_presets_implement (type);

  gboolean registered =
      type && gst_element_register (plugin, name, GST_RANK_NONE, type);
  g_free (type_name);
  g_free (name);
  return registered;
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

void
lfx_element_class_describe (GstElementClass *klass, const LfxEffect *effect,
    gboolean gl, const gchar *caps, const gchar *mask_caps)
{
  gchar *title = g_strconcat (effect->title, gl ? " (OpenGL)" : "", NULL);
  GType pad_type = effect->takes_mask ? GST_TYPE_AGGREGATOR_PAD : GST_TYPE_PAD;

  gst_element_class_set_metadata (klass, title, "Filter/Effect/Video",
      effect->description, "The gst-lightfx authors");
  g_free (title);
  lfx_settings_install (G_OBJECT_CLASS (klass), effect, !gl);

  add_template (klass, "src", GST_PAD_SRC, GST_PAD_ALWAYS, caps, pad_type);
  /* Once the video is linked, a link by no name tries only the first. */
  if (effect->takes_mask)
    add_template (klass, "mask", GST_PAD_SINK, GST_PAD_REQUEST, mask_caps,
        pad_type);
  add_template (klass, effect->takes_mask ? "video" : "sink", GST_PAD_SINK,
      GST_PAD_ALWAYS, caps, pad_type);
}
