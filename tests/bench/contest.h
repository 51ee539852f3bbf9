/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Times several contenders in turns, so that they share the machine's moods. */
#pragma once

#include "support/picture.h"

typedef struct _Contender Contender;
struct _Contender {
  gchar *label;
  /* Does one frame, and returns the milliseconds that count. */
  gdouble (*run) (Contender *self);
  void (*clear) (Contender *self);
  gint every; /* a slow one runs only in each so many rounds */
  GArray *times;
};

gdouble now_ms (void);
/* Of all this process's threads. */
gdouble cpu_ms (void);

/* @size is that of a struct that begins with a Contender. Takes @label. */
gpointer contender_new (gsize size, gchar *label, gdouble (*run) (Contender *),
    void (*clear) (Contender *));
gdouble contender_median (const Contender *contender);
/* The median of the ratios within each round, which a drifting machine moves
 * less than the ratio of the medians. */
gdouble contender_share (const Contender *contender, const Contender *unit);

/* An array that frees its contenders. */
GPtrArray *contest_new (void);
void contest_run (GPtrArray *contest, gint n_rounds);

/* Makes the processor forget @size bytes at @data. */
void evict (gconstpointer data, gsize size);

#define CLIP_FRAMES 6

/* A frame of the benchmark's clip, which the process keeps: a photograph with a
 * camera's noise, in which a band slides to and fro. */
GstBuffer *clip_frame (const GstVideoInfo *info, gint index);

/* A memcpy of one 32-bit frame, from and to memory that is not in cache. */
Contender *copy_contender (gint width, gint height);
