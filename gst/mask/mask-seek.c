/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "mask/mask-seek.h"

/* Before the end, and within the last frame at any usual rate. */
#define LAST_MOMENT ((gint64) (2 * GST_MSECOND))

LfxMaskMover
lfx_seeks_mover (const LfxSeeks *seeks, const LfxStream *video,
    const LfxStream *mask)
{
  const gboolean same_flush = mask->flush_seqnum == video->flush_seqnum;

  /* A tee or a demuxer gives both one group. */
  if (mask->group && mask->group == video->group)
    return LFX_MOVED_BY_VIDEO;
  /* Outside a loop, the seeks of the mask's own sink are second best. */
  if (mask->group && same_flush &&
      (video->first.flags & GST_SEGMENT_FLAG_SEGMENT))
    return LFX_MOVED_BY_OWN_SINK;
  /* A mixer gives no group, and shows by its flush. */
  if (video->flush_seqnum && same_flush &&
      (!mask->group || mask->flush_seqnum == seeks->mask_seqnum))
    return LFX_MOVED_BY_VIDEO;
  return mask->ended && mask->n_frames == 1 && !mask->flush_seqnum
      ? LFX_MOVED_BY_NOBODY
      : LFX_MOVED_BY_ELEMENT;
}

gboolean
lfx_seeks_watch_segment (LfxSeeks *seeks, const LfxStream *video,
    const LfxStream *last)
{
  gint32 newer = gst_util_seqnum_compare (video->seqnum, last->seqnum);

  if (!video->flush_seqnum && !seeks->video_seqnum)
    seeks->negative_offset = lfx_stream_skipped (video);
  if (video->seqnum == seeks->mask_seqnum)
    return FALSE;
  if (last->segment.format == GST_FORMAT_UNDEFINED || last->done)
    return video->flush_seqnum || seeks->video_seqnum;
  /* Several seeks may be under way, and one may give several segments. */
  gboolean moved = video->segment.time != last->segment.time ||
      video->segment.stop != last->segment.stop;
  return seeks->video_seqnum &&
      gst_util_seqnum_compare (video->seqnum, seeks->video_seqnum) <= 0 &&
      (newer > 0 || (newer == 0 && moved));
}

gboolean
lfx_seeks_are_for_mask (const LfxSeeks *seeks, const LfxStream *video)
{
  return seeks->video_seqnum && video->segment.format == GST_FORMAT_TIME &&
      (video->seqnum != video->flush_seqnum ||
          gst_util_seqnum_compare (video->seqnum, seeks->video_seqnum) <= 0);
}

GstSegment
lfx_seeks_mask_segment (LfxSeeks *seeks, const LfxStream *video,
    const LfxStream *mask, GstClockTimeDiff *delay)
{
  GstSegment segment = video->segment;

  *delay = lfx_stream_elapsed (video);
  if (segment.rate < 0)
    return segment;
  /* A negative offset comes off the base, or failing that is skipped. */
  if (seeks->sets_start && video->flush_seqnum == seeks->video_seqnum)
    seeks->negative_offset = lfx_stream_skipped (video);
  if (segment.base)
    *delay += seeks->negative_offset;
  else
    segment.offset -=
        (gint64) ((gdouble) seeks->negative_offset * segment.rate);
  if (GST_CLOCK_TIME_IS_VALID (segment.stop))
    segment.stop += MAX ((gint64) mask->first.offset, 0) +
        (gint64) ((gdouble) video->first.base * segment.rate);
  return segment;
}

GstEvent *
lfx_seek_to_segment (GstPad *mask, const GstSegment *segment,
    GstClockTimeDiff *delay)
{
  const gdouble rate = segment->rate * segment->applied_rate;
  /* A seek that sets no position goes on from an offset, maybe negative. */
  const guint64 skipped = MAX ((gint64) segment->offset, 0);
  guint64 from = segment->start, to = segment->stop;
  gint64 end;

  *delay +=
      (GstClockTimeDiff) ((gdouble) (skipped - segment->offset) / ABS (rate));
  if (segment->rate > 0)
    from += skipped;
  else
    to = (GST_CLOCK_TIME_IS_VALID (to) ? to : from + segment->duration) -
        skipped;
  from = gst_segment_to_stream_time (segment, GST_FORMAT_TIME, from);
  to = gst_segment_to_stream_time (segment, GST_FORMAT_TIME, to);

  gint64 start = (gint64) MIN (from, to), stop = (gint64) MAX (from, to);
  /* Past its end, a shorter mask gives its last frame. */
  if (gst_pad_peer_query_duration (mask, GST_FORMAT_TIME, &end) &&
      end > LAST_MOMENT) {
    if (rate < 0 && stop > end)
      *delay += (GstClockTimeDiff) ((gdouble) (end - stop) / rate);
    start = MIN (start, end - LAST_MOMENT);
    stop = MIN (stop, end);
  }
  return gst_event_new_seek (rate, GST_FORMAT_TIME,
      GST_SEEK_FLAG_FLUSH | GST_SEEK_FLAG_ACCURATE, GST_SEEK_TYPE_SET, start,
      GST_SEEK_TYPE_SET, stop);
}

GstEvent *
lfx_seek_without_snapping (GstEvent *seek)
{
  GstSeekType start_type, stop_type;
  GstClockTime interval;
  GstSeekFlags flags;
  gint64 start, stop;
  GstFormat format;
  gdouble rate;

  gst_event_parse_seek (seek, &rate, &format, &flags, &start_type, &start,
      &stop_type, &stop);
  flags &= ~(GST_SEEK_FLAG_KEY_UNIT | GST_SEEK_FLAG_SNAP_NEAREST);

  GstEvent *accurate = gst_event_new_seek (rate, format,
      flags | GST_SEEK_FLAG_ACCURATE, start_type, start, stop_type, stop);
  gst_event_parse_seek_trickmode_interval (seek, &interval);
  gst_event_set_seek_trickmode_interval (accurate, interval);
  gst_event_set_seqnum (accurate, gst_event_get_seqnum (seek));
  gst_event_unref (seek);
  return accurate;
}
