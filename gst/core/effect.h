/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What an effect declares about itself, and what it is told about a frame. */
#pragma once

#include "core/image.h"
#include "core/property.h"

/* The first member of every effect's parameter struct. */
typedef struct {
  gdouble mix;
  guint n_threads;
  gboolean post_messages;
  LfxImage *mask_image; /* renderers go by the mask that they are given */
} LfxParams;

typedef struct {
  const gchar *name; /* the CPU element; the GL twin is "gl" + name */
  const gchar *type_name; /* CamelCase, for GTypes and preset files */
  const gchar *title;
  const gchar *description;
  const LfxProperty *properties; /* ends with a row that has no name */
  gsize params_size;
  const gchar *presets; /* key file text, or NULL */
  /* The properties that release 0.1 saved, between spaces, or NULL. A preset
   * that has them all is a whole look: the rest are at their defaults. */
  const gchar *first_saved;
  /* Why the property @name does nothing with these @params, to follow "since"
   * in a warning about its keyframes; or NULL if it works. May itself be NULL.
   */
  const gchar *(*why_ignored) (const LfxParams *params, const gchar *name);
  gboolean takes_mask; /* an aggregator with a mask pad, not a filter */
} LfxEffect;

typedef struct {
  const LfxParams *params;
  gint width, height;
  gdouble aspect; /* display width over display height */
  gdouble white; /* the share of the signal's range that formulas call 1 */
  gdouble time; /* stream time in seconds */
  gdouble elapsed; /* seconds since the last rendered frame, never negative */
  gboolean restart; /* first frame or a seek: forget earlier frames */
  LfxImage *still_mask; /* if set, backends use it in place of the pad */
  GstStructure *readings; /* for lfx_frame_report; may be NULL */
} LfxFrameParams;

/* The width of a pixel, in pixel heights. */
static inline gdouble
lfx_frame_pixel_aspect (const LfxFrameParams *frame)
{
  return frame->aspect * frame->height / frame->width;
}

/* The share of an old value that is left after this frame, when it decays
 * with @time_constant seconds. */
gdouble lfx_frame_decay (const LfxFrameParams *frame, gdouble time_constant);

/* Gives this frame's value of the LFX_READING row @name. A reading that is not
 * reported keeps its last value. Not for worker threads. */
void lfx_frame_report (const LfxFrameParams *frame, const gchar *name,
    gdouble value);
