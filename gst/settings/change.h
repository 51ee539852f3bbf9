/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A new value for one property. What takes time is done here, with no lock
 * held, so that frames flow on the old value meanwhile. */
#pragma once

#include "core/image.h"
#include "settings/keyframes.h"

typedef struct {
  GParamSpec *spec;
  const LfxProperty *property;
  gdouble number;
  gchar *text;
  gchar *warning; /* about a value that is valid but hardly meant */

  /* What the text comes to. */
  GError *error;
  LfxImage *image;
  GArray *tracks;
  GPtrArray *bindings;
} LfxChange;

/* @value is of the type of @spec. */
LfxChange *lfx_change_new (GParamSpec *spec, const GValue *value);
/* From a value as a preset file has it. NULL if the property cannot take it. */
LfxChange *lfx_change_parse (GstElement *element, GParamSpec *spec,
    const gchar *text, GError **error);
void lfx_change_free (LfxChange *change);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LfxChange, lfx_change_free)

/* Decodes an image or parses keyframes, or else sets the change's error. */
void lfx_change_load (LfxChange *change, GstElement *element);
/* Makes the bindings of keyframes that have been loaded. */
void lfx_change_bind (LfxChange *change, GstElement *element);
