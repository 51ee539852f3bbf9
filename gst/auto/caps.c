/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "auto/caps.h"

#include "element/register.h"

static gboolean
is_gl (const GstCaps *caps, guint index)
{
  return gst_caps_features_contains (gst_caps_get_features (caps, index),
      LFX_GL_MEMORY);
}

gboolean
lfx_caps_are_gl (const GstCaps *caps)
{
  for (guint i = 0; i < gst_caps_get_size (caps); i++) {
    if (!is_gl (caps, i))
      return FALSE;
  }
  return gst_caps_get_size (caps) > 0;
}

static gboolean
has_gl_elements (void)
{
  g_autoptr (GstElementFactory) factory =
      gst_element_factory_find ("gldownload");

  return factory != NULL;
}

/* It will read the bin's settings, so it must be of the same build. */
static gboolean
has_gl_twin (const LfxEffect *effect)
{
  g_autofree gchar *name = g_strconcat ("gl", effect->name, NULL);
  g_autoptr (GstElementFactory) factory = gst_element_factory_find (name);

  return factory && lfx_element_is_of_this_build (factory) &&
      has_gl_elements ();
}

/* What the element can take on this machine: in GL memory, or in any other. */
static GstCaps *
usable_caps (gboolean gl)
{
  static GstStaticCaps template = GST_STATIC_CAPS (LFX_AUTO_CAPS);
  g_autoptr (GstCaps) all = gst_static_caps_get (&template);
  GstCaps *caps = gst_caps_new_empty ();

  if (gl && !has_gl_elements ())
    return caps;
  for (guint i = 0; i < gst_caps_get_size (all); i++) {
    if (is_gl (all, i) == gl)
      gst_caps_append (caps, gst_caps_copy_nth (all, i));
  }
  return caps;
}

/* What a twin draws on where it is. */
static GstCaps *
direct_caps (const LfxEffect *effect)
{
  g_autoptr (GstElementFactory) factory =
      gst_element_factory_find (effect->name);
  GstCaps *caps =
      has_gl_twin (effect) ? usable_caps (TRUE) : gst_caps_new_empty ();

  for (const GList *l = gst_element_factory_get_static_pad_templates (factory);
       l; l = l->next) {
    GstStaticPadTemplate *template = l->data;

    if (template->direction == GST_PAD_SRC)
      caps = gst_caps_merge (gst_static_pad_template_get_caps (template), caps);
  }
  return caps;
}

/* @caps in any format, and also in each memory. */
static GstCaps *
relax (const GstCaps *caps)
{
  GstCaps *relaxed = gst_caps_new_empty ();

  for (guint i = 0; i < gst_caps_get_size (caps); i++) {
    const GstCapsFeatures *own = gst_caps_get_features (caps, i);
    GstCapsFeatures *choices[] = { gst_caps_features_copy (own),
      gst_caps_features_new (GST_CAPS_FEATURE_MEMORY_SYSTEM_MEMORY, NULL),
      gst_caps_features_new (LFX_GL_MEMORY, NULL),
      gst_caps_features_new (LFX_GL_MEMORY,
          GST_CAPS_FEATURE_META_GST_VIDEO_OVERLAY_COMPOSITION, NULL) };

    for (gsize c = 0; c < G_N_ELEMENTS (choices); c++) {
      GstStructure *fields =
          gst_structure_copy (gst_caps_get_structure (caps, i));

      gst_structure_remove_fields (fields, "format", "colorimetry",
          "chroma-site", "texture-target", NULL);
      relaxed = gst_caps_merge_structure_full (relaxed, fields, choices[c]);
    }
  }
  return relaxed;
}

static GstCaps *
narrow (GstCaps *caps, GstCaps *limits)
{
  return gst_caps_intersect_full (caps, limits, GST_CAPS_INTERSECT_FIRST);
}

GstCaps *
lfx_auto_caps_given (const LfxEffect *effect, GstCaps *beyond)
{
  g_autoptr (GstCaps) direct = direct_caps (effect);
  g_autoptr (GstCaps) usable =
      gst_caps_merge (usable_caps (FALSE), usable_caps (TRUE));
  g_autoptr (GstCaps) wanted = narrow (beyond, usable);
  g_autoptr (GstCaps) relaxed = relax (wanted);

  return gst_caps_merge (gst_caps_merge (narrow (wanted, direct),
                             narrow (relaxed, direct)),
      narrow (relaxed, usable));
}

/* glcolorconvert would drop the tag, and with it the meaning of the levels. */
static gboolean
is_hdr_that_gl_must_convert (const GstVideoInfo *info)
{
  const GstVideoFormat format = GST_VIDEO_INFO_FORMAT (info);

  return lfx_video_reference_white (info) < 1 &&
      format != GST_VIDEO_FORMAT_RGBA &&
      format != GST_VIDEO_FORMAT_RGB10A2_LE &&
      format != GST_VIDEO_FORMAT_ARGB64;
}

LfxRoute
lfx_route_choose (const LfxEffect *effect, const GstCaps *input,
    const GstCaps *downstream)
{
  g_autoptr (GstCaps) in_system_memory = usable_caps (FALSE);
  g_autoptr (GstCaps) y444 = gst_caps_from_string ("video/x-raw,format=Y444");
  LfxRoute route = { .gl_in = lfx_caps_are_gl (input) };
  GstVideoInfo info;

  gst_video_info_init (&info);
  gst_video_info_from_caps (&info, input);
  route.gl_twin = route.gl_in && has_gl_twin (effect) &&
      !is_hdr_that_gl_must_convert (&info);
  route.grey_in = !route.gl_twin &&
      GST_VIDEO_INFO_FORMAT (&info) == GST_VIDEO_FORMAT_GRAY8 &&
      info.colorimetry.range == GST_VIDEO_COLOR_RANGE_0_255;
  route.y444_out = route.grey_in && gst_caps_can_intersect (downstream, y444);
  route.gl_overlay = route.gl_in &&
      gst_caps_features_contains (gst_caps_get_features (input, 0),
          GST_CAPS_FEATURE_META_GST_VIDEO_OVERLAY_COMPOSITION);
  route.gl_out = !route.gl_twin && has_gl_elements () &&
      !gst_caps_is_empty (downstream) &&
      !gst_caps_can_intersect (downstream, in_system_memory);
  return route;
}
