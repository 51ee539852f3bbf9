/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Elements in a row, as a child that comes and goes while its parent runs. */
#pragma once

#include <gst/gst.h>

/* Only the twin drops late frames, so that the qos property decides. */
#define LFX_CONVERT "videoconvert qos=false"
#define LFX_GL_CONVERT "glcolorconvert qos=false"
#define LFX_UPLOAD "glupload qos=false ! " LFX_GL_CONVERT
#define LFX_DOWNLOAD \
  LFX_GL_CONVERT " ! gldownload name=download qos=false ! " LFX_CONVERT

/* Adds a bin, with the pads "sink" and "src" and not yet started, to @parent.
 * NULL, after an error on the bus, if an element is missing. */
GstElement *lfx_chain_add (GstElement *parent, const gchar *description);
void lfx_chain_remove (GstElement *chain);
