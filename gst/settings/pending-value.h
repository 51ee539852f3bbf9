/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A new value for one property. What takes time is done here, with no lock
 * held, so that frames flow on the old value meanwhile. */
#pragma once

#include "core/image.h"
#include "settings/track.h"

typedef struct {
  GParamSpec *spec;
  const LfxProperty *property;
  gdouble number;
  gchar *text;
  gchar *warning; /* about a value that is valid but hardly meant */

  /* What the text comes to. */
  GError *error;
  LfxImage *image;
  GPtrArray *tracks;
} LfxPendingValue;

/* @value is of the type of @spec. */
LfxPendingValue *lfx_pending_value_new (GParamSpec *spec, const GValue *value);
/* From a value as a preset file has it. NULL if the property cannot take it. */
LfxPendingValue *lfx_pending_value_parse (GstElement *element, GParamSpec *spec,
    const gchar *text, GError **error);
void lfx_pending_value_free (LfxPendingValue *pending);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LfxPendingValue, lfx_pending_value_free)

/* Decodes an image or parses keyframes, or else sets the value's error. */
void lfx_pending_value_load (LfxPendingValue *pending, GstElement *element);
