/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Where an effect's presets are kept. Both twins share the same files. */
#pragma once

#include "core/effect.h"

/* The key files that hold presets, in order of precedence: the user's, the
 * application's, those on GST_PRESET_PATH, and the built-in ones. One that
 * cannot be read is left out with a warning from @element. */
GPtrArray *lfx_preset_files_read (GstElement *element, const LfxEffect *effect);

/* The user's file, empty if there is none yet. NULL, with a warning, if it
 * cannot be read, so that saving never overwrites what it did not understand.
 */
GKeyFile *lfx_preset_file_open (GstElement *element, const LfxEffect *effect);
gboolean lfx_preset_file_save (GstElement *element, const LfxEffect *effect,
    GKeyFile *file);

/* Reports on the bus, or in the log while @element has no bus. */
void lfx_preset_warn (GstElement *element, const gchar *subject,
    const GError *error);
