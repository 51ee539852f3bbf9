/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Where a stream stands, as its events and its pad tell. */
#pragma once

#include <gst/gst.h>

typedef struct {
  /* Of no format after a flush. The first one's base is the pad's offset. */
  GstSegment segment, first;
  guint group; /* the same for the streams of one source */
  guint32 seqnum, flush_seqnum;
  guint iteration; /* of a loop, since the last flush */
  gint64 n_frames; /* counted by whoever takes them; a flush keeps it */
  gboolean flushing, done, ended;
} LfxStream;

/* When a span begins or, if @end, ends; or GST_CLOCK_STIME_NONE. */
GstClockTimeDiff lfx_stream_running_time (const LfxStream *stream,
    GstClockTime pts, GstClockTime duration, gboolean end);
/* Whether @event is the segment that begins the next iteration. */
gboolean lfx_stream_begins_iteration (const LfxStream *stream, GstEvent *event);
/* The running time that the iterations before this one took. */
GstClockTimeDiff lfx_stream_elapsed (const LfxStream *stream);
/* The running time that the first segment leaves out. */
GstClockTimeDiff lfx_stream_skipped (const LfxStream *stream);
/* Returns the running time at which @event ends, if it is a gap. */
GstClockTimeDiff lfx_stream_watch (LfxStream *stream, GstEvent *event);

gboolean lfx_pad_is_live (GstPad *pad);
/* Also looks beyond the ghost pads of the bins around the element. */
gboolean lfx_pad_has_source (GstPad *pad);
/* A new reference to the outermost element around @pad. */
GstElement *lfx_pad_get_pipeline (GstPad *pad);
