/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The start and the end of a pipeline, which both C examples share. */
#pragma once

#include <gst/gst.h>
#include <stdlib.h>

/* Exits if @description cannot be built. */
static inline GstElement *
pipeline_new (const gchar *description)
{
  g_autoptr (GError) error = NULL;
  GstElement *pipeline = gst_parse_launch (description, &error);

  if (error) {
    g_printerr ("%s\n", error->message);
    exit (EXIT_FAILURE);
  }
  return pipeline;
}

/* Waits for the end or an error, stops @pipeline and returns an exit status. */
static inline int
pipeline_finish (GstElement *pipeline)
{
  g_autoptr (GstBus) bus = gst_element_get_bus (pipeline);
  g_autoptr (GstMessage) message = gst_bus_timed_pop_filtered (bus,
      GST_CLOCK_TIME_NONE, GST_MESSAGE_EOS | GST_MESSAGE_ERROR);
  g_autoptr (GError) error = NULL;

  gst_element_set_state (pipeline, GST_STATE_NULL);
  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_EOS)
    return EXIT_SUCCESS;
  gst_message_parse_error (message, &error, NULL);
  g_printerr ("%s\n", error->message);
  return EXIT_FAILURE;
}
