/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "auto/chain.h"

#include "core/debug.h"

GstElement *
lfx_chain_add (GstElement *parent, const gchar *description)
{
  g_autoptr (GError) error = NULL;
  GstElement *chain = gst_parse_bin_from_description_full (description, TRUE,
      NULL, GST_PARSE_FLAG_FATAL_ERRORS, &error);

  GST_DEBUG_OBJECT (parent, "building %s", description);
  if (chain)
    gst_bin_add (GST_BIN (parent), chain);
  else
    GST_ELEMENT_ERROR (parent, CORE, MISSING_PLUGIN,
        ("Could not build \"%s\": %s", description, error->message), (NULL));
  return chain;
}

void
lfx_chain_remove (GstElement *chain)
{
  g_autoptr (GstObject) parent = gst_object_get_parent (GST_OBJECT (chain));

  gst_element_set_locked_state (chain, TRUE);
  gst_element_set_state (chain, GST_STATE_NULL);
  gst_bin_remove (GST_BIN (parent), chain);
}
