/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What the benchmark times. Those that return NULL are not installed. */
#pragma once

#include "bench/contest.h"

typedef enum {
  WITH_MASK = 1 << 0, /* a still mask of branches, at the frame's size */
  PORTABLE = 1 << 1, /* with LIGHTFX_PORTABLE */
  FIRST_FRAME = 1 << 2, /* of a new element each time */
  RESIZING = 1 << 3, /* the first frame after a change of size */
  CPU_TIME = 1 << 4, /* not the time on the clock */
  OF_OTHER_BUILD = 1 << 5,
  IN_CHILD = 1 << 6,
} ElementOptions;

/* From a frame's push into the element, out of cache, until it comes out. A GL
 * element's time includes the upload and the download. */
Contender *element_contender (const gchar *description,
    const GstVideoInfo *info, ElementOptions options);

/* The plugin folder of another build to compare with, or NULL. */
static inline const gchar *
other_build (void)
{
  return g_getenv ("LIGHTFX_BENCH_AGAINST");
}

/* The same in a process of its own, which PORTABLE and OF_OTHER_BUILD need, and
 * what runs there. */
Contender *child_contender (const gchar *description, const GstVideoInfo *info,
    ElementOptions options);
void serve_frames (gchar **arguments);

/* The renderer that GL elements get, or NULL if there is no GL. */
gchar *gl_renderer_name (void);

/* The tests' reference: the formula as written, in floating point. */
Contender *reference_contender (const gchar *description,
    const GstVideoInfo *info);

/* The CPU time that ffmpeg takes for @graph, beyond what it takes for none. */
Contender *ffmpeg_contender (const gchar *label, const gchar *graph, gint width,
    gint height);
