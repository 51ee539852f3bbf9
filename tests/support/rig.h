/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* One element under a GstHarness, fed from and read into system memory. A GL
 * element gets an upload and a download around it, and takes only RGBA. */
#pragma once

#include "support/picture.h"

#include <gst/check/gstharness.h>

typedef struct {
  GstElement *element;
  GstElement *pipeline;
  GstElement *download; /* NULL but in GL */
  GstBus *bus;
  GstHarness *video, *mask;
  GstVideoInfo info;
} Rig;

/* The description is as for gst-launch: "nightvision gain=2". */
Rig *rig_new (const gchar *description, ...) G_GNUC_PRINTF (1, 2);
void rig_free (Rig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Rig, rig_free)

void rig_set_info (Rig *rig, const GstVideoInfo *info);

/* Requests the mask pad the first time. Takes @buffer; an untimed one is held.
 */
void rig_push_mask (Rig *rig, const GstVideoInfo *info, GstBuffer *buffer);

/* Pushes a copy of @buffer stamped @pts and returns the output. */
GstBuffer *rig_process (Rig *rig, GstBuffer *buffer, GstClockTime pts);

/* The same for a picture, through an RGBA frame of its size. */
Picture *rig_render (Rig *rig, const Picture *picture, GstClockTime pts);

/* Flushes the video and starts a segment at @position, as a seek does. */
void rig_seek (Rig *rig, GstClockTime position);

/* The elements under test: those of the plugins that the comma-separated
 * LIGHTFX_TEST_PLUGINS names. The auto elements count as a plugin "auto". Index
 * it with a loop test's counter. */
gint n_elements (void);
const gchar *element_name (gint index);
gboolean element_is_gl (const gchar *name);
gboolean element_takes_mask (const gchar *name);

/* The CPU element of @name's effect. */
const gchar *cpu_twin (const gchar *name);

/* "gl" or "auto" when only those are under test, else "": for "%snightvision".
 */
const gchar *twin_prefix (void);
