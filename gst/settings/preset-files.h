/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Where an effect's presets are kept. Both twins share the same files. */
#pragma once

#include "core/effect.h"

#define LFX_PRESET_META "_meta/"

typedef struct {
  GKeyFile *keys;
  gchar *path; /* NULL for the built-in presets */
} LfxPresetFile;

void lfx_preset_file_free (LfxPresetFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LfxPresetFile, lfx_preset_file_free)

static inline gboolean
lfx_is_preset_name (const gchar *name)
{
  return name[0] != '\0' && name[0] != '_' && g_utf8_validate (name, -1, NULL);
}

/* The files that hold presets, in order of precedence: the user's, the
 * application's, those on GST_PRESET_PATH, the system's, and the built-in
 * ones. One that cannot be read is left out with a warning from @element. */
GPtrArray *lfx_preset_files_read (GstElement *element, const LfxEffect *effect);

/* The names in @files, sorted, each once. */
gchar **lfx_preset_files_list (const GPtrArray *files);
/* The first of @files that has exactly this @name, or NULL. */
LfxPresetFile *lfx_preset_files_find (const GPtrArray *files,
    const gchar *name);
/* The name that @typed is, or else is in another letter case; or NULL. */
gchar *lfx_preset_files_match (const GPtrArray *files, const gchar *typed);

/* A value without the blanks and quotes around it, and the reverse. */
gchar *lfx_preset_file_get_text (const LfxPresetFile *file, const gchar *name,
    const gchar *key, GError **error);
void lfx_preset_file_set_text (const LfxPresetFile *file, const gchar *name,
    const gchar *key, const gchar *text);

/* The user's file, empty if there is none yet. NULL, with a warning, if it
 * cannot be read, so that saving never overwrites what it did not understand.
 */
LfxPresetFile *lfx_preset_file_open (GstElement *element,
    const LfxEffect *effect);
gboolean lfx_preset_file_save (GstElement *element, const LfxEffect *effect,
    const LfxPresetFile *file);

/* Reports on the bus, or in the log while @element has no bus. */
void lfx_preset_warn (GstElement *element, const gchar *subject,
    const GError *error);
