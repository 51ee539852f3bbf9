/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "auto/branch.h"

#include "core/debug.h"
#include "element/settings.h"

/* Only the twin drops late frames, so that the qos property decides. */
#define CONVERT "videoconvert qos=false"
#define GL_CONVERT "glcolorconvert qos=false"
#define UPLOAD "glupload qos=false ! " GL_CONVERT
#define DOWNLOAD GL_CONVERT " ! gldownload qos=false ! " CONVERT

static GstElement *
build (GstElement *reporter, const gchar *description)
{
  g_autoptr (GError) error = NULL;
  GstElement *bin = gst_parse_bin_from_description_full (description, TRUE,
      NULL, GST_PARSE_FLAG_FATAL_ERRORS, &error);

  GST_DEBUG_OBJECT (reporter, "building %s", description);
  if (!bin)
    GST_ELEMENT_ERROR (reporter, CORE, MISSING_PLUGIN,
        ("Could not build \"%s\": %s", description, error->message), (NULL));
  return bin;
}

static void
stop_and_remove (GstElement *child)
{
  g_autoptr (GstObject) parent = gst_object_get_parent (GST_OBJECT (child));

  gst_element_set_locked_state (child, TRUE);
  gst_element_set_state (child, GST_STATE_NULL);
  gst_bin_remove (GST_BIN (parent), child);
}

LfxBranch *
lfx_branch_new (GstElement *parent, LfxRoute route)
{
  const gchar *name = lfx_settings_effect (lfx_settings_of (parent))->name;
  g_autofree gchar *description = route.gl_twin
      ? g_strdup_printf (GL_CONVERT " ! gl%s name=twin ! " DOWNLOAD, name)
      : g_strdup_printf ("%s ! %s name=twin ! " CONVERT "%s",
            route.gl_in ? DOWNLOAD : CONVERT, name,
            route.gl_out ? " ! " UPLOAD : "");
  GstElement *bin = build (parent, description);

  if (!bin)
    return NULL;

  LfxBranch *branch = g_new0 (LfxBranch, 1);
  branch->route = route;
  branch->bin = bin;
  branch->twin = gst_bin_get_by_name (GST_BIN (bin), "twin");
  branch->sink = gst_element_get_static_pad (bin, "sink");
  branch->src = gst_element_get_static_pad (bin, "src");
  lfx_settings_follow (lfx_settings_of (branch->twin),
      lfx_settings_of (parent));
  gst_bin_add (GST_BIN (parent), bin);
  return branch;
}

void
lfx_branch_free (LfxBranch *branch)
{
  stop_and_remove (branch->bin);
  lfx_settings_follow (lfx_settings_of (branch->twin), NULL);
  gst_object_unref (branch->twin);
  gst_object_unref (branch->sink);
  gst_object_unref (branch->src);
  g_free (branch);
}

GstPad *
lfx_branch_add_mask (LfxBranch *branch)
{
  /* glcolorconvert would misread full-range YUV and cut deep grey to 8 bits. */
  GstElement *converter = build (branch->bin,
      branch->route.gl_twin ? CONVERT
          " ! video/x-raw(" LFX_GL_MEMORY "); "
          "video/x-raw,format={RGBA,ARGB64} ! " UPLOAD
                            : CONVERT);

  if (!converter)
    return NULL;

  g_autoptr (GstPad) sink = gst_element_get_static_pad (converter, "sink");
  g_autoptr (GstPad) src = gst_element_get_static_pad (converter, "src");
  g_autoptr (GstPad) mask =
      gst_element_request_pad_simple (branch->twin, "mask");

  branch->mask_converter = converter;
  gst_bin_add (GST_BIN (branch->bin), converter);
  gst_pad_link_full (src, mask, GST_PAD_LINK_CHECK_NOTHING);
  gst_element_sync_state_with_parent (converter);
  return sink;
}

void
lfx_branch_remove_mask (LfxBranch *branch)
{
  if (!branch->mask_converter)
    return;

  g_autoptr (GstPad) mask = gst_element_get_static_pad (branch->twin, "mask");
  gst_element_release_request_pad (branch->twin, mask);
  stop_and_remove (g_steal_pointer (&branch->mask_converter));
}
