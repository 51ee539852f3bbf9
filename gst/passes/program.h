/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The compiled variants of shaders that an element keeps. */
#pragma once

#include "passes/context.h"

/* The variant that was used longest ago makes room for one more. */
#define LFX_MAX_PROGRAMS 64

struct _LfxProgram {
  const gchar *shader;
  gint features;
  LfxSignalFlags signal, heeded;

  guint id;
  guint64 last_use; /* by the context's count of frames */
  GHashTable *uniforms; /* the location of each by its name, plus 1 */
  gint locations[]; /* of each of the effect's properties */
};

/* Compiles it if need be. NULL, with the context's error set, if that fails, or
 * if a rehearsal has no room for it. */
LfxProgram *lfx_program_find (LfxGlContext *context, const gchar *shader,
    gint features);
void lfx_programs_free_all (LfxGlContext *context);

/* -1 for a uniform that the variant does not use. */
static inline gint
lfx_program_locate (const LfxProgram *program, const gchar *name)
{
  return GPOINTER_TO_INT (g_hash_table_lookup (program->uniforms, name)) - 1;
}
