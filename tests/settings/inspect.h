/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Reading an element's settings from outside, as an application would. */
#pragma once

#include "support/rig.h"

#include <gst/check/gstcheck.h>

/* A new element with a bus of its own, from a gst-launch description. */
GstElement *element_new (const gchar *description, ...) G_GNUC_PRINTF (1, 2);

/* The properties that the element's own class adds. */
GPtrArray *own_properties (gpointer element);

/* Any property but a string, as a number. */
gdouble number_of (gpointer element, const gchar *property);
/* The same, after syncing the controllers to @seconds. */
gdouble number_at (gpointer element, const gchar *property, gdouble seconds);

/* Checks that the next message of @type on @bus holds @part in its text. */
void assert_message (GstBus *bus, GstMessageType type, const gchar *part);
void assert_no_message (GstBus *bus);

/* The contents of a file under samples/. */
gchar *read_sample (const gchar *name);
gboolean has_sample (const gchar *name);

void use_decimal_comma (void);

/* The settings are the same code in every element, so the GL and auto ones run
 * only the cases that show that they are wired to it. */
static inline gboolean
is_smoke_run (void)
{
  return *twin_prefix () != '\0';
}
