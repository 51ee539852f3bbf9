/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The parser of the keyframes property: "name [curve] time:value ...; ...". */
#pragma once

#include "settings/track.h"

/* Returns an array of LfxTrack, empty for NULL or blank @text, or NULL with an
 * error that quotes the part at fault. */
GPtrArray *lfx_keyframes_parse (GObjectClass *klass, const gchar *text,
    GError **error);
