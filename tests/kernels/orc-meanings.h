/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What each ORC kernel means, as plain C for one element. */
#pragma once

#include <glib.h>

/* Each array is in the order that the .orc file declares. Floats are bits. */
typedef struct {
  const gchar *name;
  void (*call) (gpointer dests[], gpointer sources[], const guint32 params[],
      gint n);
  void (*mean) (guint32 d[], const guint32 s[], const guint32 p[]);
  gboolean takes_floats; /* in all of its 4-byte values */
} Meaning;

const Meaning *meaning_of (const gchar *name);
