/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The parser of the keyframes property: "name time:value ...; name ...". */
#pragma once

#include "core/property.h"

typedef struct {
  GstClockTime time;
  gdouble value;
} LfxKey;

typedef struct {
  GParamSpec *spec;
  GArray *keys; /* LfxKey: at least one, in rising time */
} LfxTrack;

/* Returns an array of LfxTrack, empty for NULL or blank @text, or NULL with an
 * error that quotes the part at fault. */
GArray *lfx_keyframes_parse (GObjectClass *klass, const gchar *text,
    GError **error);
