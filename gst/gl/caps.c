/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "gl/caps.h"

#include "core/debug.h"
#include "core/video-buffer.h"

static gboolean
is_in_gl (GstCapsFeatures *features, GstStructure *structure, gpointer data)
{
  return gst_caps_features_is_any (features) ||
      gst_caps_features_contains (features, GST_CAPS_FEATURE_MEMORY_GL_MEMORY);
}

static void
amend_caps (GstElement *element, GstQuery *query)
{
  GstCaps *answer;

  gst_query_parse_caps_result (query, &answer);

  g_autoptr (GstCaps) usable = gst_caps_copy (answer);
  gst_caps_filter_and_map_in_place (usable, is_in_gl, NULL);
  gst_query_set_caps_result (query, usable);
  lfx_video_caps_query_prefer (element, query,
      "video/x-raw(ANY), format = (string) RGBA");
}

void
lfx_gl_caps_amend_answer (GstElement *element, GstQuery *query)
{
  GstCaps *caps;

  if (GST_QUERY_TYPE (query) == GST_QUERY_CAPS) {
    amend_caps (element, query);
  } else if (GST_QUERY_TYPE (query) == GST_QUERY_ACCEPT_CAPS) {
    gst_query_parse_accept_caps (query, &caps);
    if (!is_in_gl (gst_caps_get_features (caps, 0), NULL, NULL)) {
      GST_DEBUG_OBJECT (element, "refusing %" GST_PTR_FORMAT ": not GL memory",
          caps);
      gst_query_set_accept_caps_result (query, FALSE);
    }
  }
}

static GstPadLinkReturn
check_peer (GstPad *pad, GstObject *parent, GstPad *peer)
{
  g_autoptr (GstCaps) caps = gst_pad_query_caps (peer, NULL);
  const guint n = gst_caps_get_size (caps);

  for (guint i = 0; i < n; i++) {
    if (is_in_gl (gst_caps_get_features (caps, i), NULL, NULL))
      return GST_PAD_LINK_OK;
  }
  if (n == 0)
    return GST_PAD_LINK_OK;
  GST_DEBUG_OBJECT (pad, "refusing %" GST_PTR_FORMAT ": not GL memory", peer);
  return GST_PAD_LINK_NOFORMAT;
}

static gboolean
guard_pad (GstElement *element, GstPad *pad, gpointer data)
{
  gst_pad_set_link_function (pad, check_peer);
  return TRUE;
}

void
lfx_gl_caps_guard_links (GstElement *element)
{
  gst_element_foreach_pad (element, guard_pad, NULL);
  g_signal_connect (element, "pad-added", G_CALLBACK (guard_pad), NULL);
}
