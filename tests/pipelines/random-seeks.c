/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Seeded random seeks of every form, on a video and a numbered mask of another
 * rate and length. Every frame that comes out must carry the right mask. */
#include "pipelines/numbered.h"

#define N_SEEKS 40
#define N_FRAMES 60

/* What a source can do in reverse without failing in GStreamer itself. */
typedef enum {
  NOTHING,
  FROM_A_SET_STOP,
  ANYTHING
} Reverse;

typedef struct {
  const gchar *writer, *reader; /* NULL for a generated, endless stream */
  Reverse reverse;
  gboolean needs_flush; /* or it may lose the end of the stream */
} Container;

static const Container endless = { .reverse = ANYTHING };
static const Container raw = { "identity",
  "rawvideoparse format=rgba width=32 height=24 framerate=RATE/1", NOTHING };
static const Container quicktime = { "pngenc ! qtmux",
  "qtdemux ! queue max-size-buffers=5 ! pngdec ! videoconvert",
  FROM_A_SET_STOP };
static const Container webm = {
  "videoconvert ! vp8enc keyframe-max-dist=8 deadline=1 ! webmmux",
  "matroskademux ! queue ! vp8dec ! videoconvert", FROM_A_SET_STOP, TRUE
};
static const Container lossless_h264 = {
  "videoconvert ! video/x-raw,format=Y444,colorimetry=1:4:5:1 ! "
  "x264enc pass=quant quantizer=0 key-int-max=11 ! matroskamux",
  "matroskademux ! avdec_h264 max-threads=1 ! videoconvert ! queue", ANYTHING
};

static const struct {
  gint rate, n_frames;
} masks[] = { { 30, N_FRAMES }, { 25, 15 }, { 10, 40 }, { 60, 90 } };

typedef struct {
  GstElement *sink;
  GstBus *bus;
  GRand *random;
  Reverse reverse;
  gboolean needs_flush;
  gint mask_rate, n_masks;
  gboolean was_reversed;
  GstEvent *seek;
  gchar *story; /* the seek, for a failure's message */
  gint is_seeking, has_ended; /* atomic */
  guint n_checked;
  /* After a flush, 1.22's appsink writes to the sample that it last gave. */
  GMutex sample_lock;
} Trial;

static gchar *
make_source (const gchar *source, Container container, gint rate, gint n_frames)
{
  g_autofree gchar *digits = g_strdup_printf ("%d", rate);
  const gchar *path = scratch_file (source);

  if (!container.writer)
    return g_strdup_printf ("%s ! " SMALL ",framerate=%d/1", source, rate);

  g_autofree gchar *text =
      g_strdup_printf ("%s num-buffers=%d ! " SMALL
                       ",framerate=%d/1 ! %s ! filesink location=\"%s\"",
          source, n_frames, rate, container.writer, path);
  g_autoptr (Player) writer = numbered_player_new ("", text);
  player_run (writer);

  g_autoptr (GString) reader = g_string_new (container.reader);
  g_string_replace (reader, "RATE", digits, 0);
  return g_strdup_printf ("filesrc location=\"%s\" ! %s ! " SMALL, path,
      reader->str);
}

/* The mask that shows from @position on, give or take 1 ms. */
static gint
mask_at (const Trial *trial, const GstSegment *segment, GstClockTime position)
{
  GstClockTime time;

  gst_segment_to_stream_time_full (segment, GST_FORMAT_TIME, position, &time);
  time = segment->rate > 0 ? time + GST_MSECOND : time - GST_MSECOND;
  return MIN ((gint) (time * trial->mask_rate / GST_SECOND),
      trial->n_masks - 1);
}

/* In reverse, a frame begins at its later end. */
static void
check_frame (Trial *trial, GstSample *sample)
{
  const GstSegment *segment = gst_sample_get_segment (sample);
  GstBuffer *buffer = gst_sample_get_buffer (sample);
  gboolean forward = segment->rate > 0;
  GstSegment shown = *segment;
  guint64 start, stop;
  guint8 level;

  if (forward)
    shown.start += MAX ((gint64) segment->offset, 0);
  else
    shown.stop -= segment->offset;
  if (shown.start >= shown.stop ||
      !gst_segment_clip (&shown, GST_FORMAT_TIME, buffer->pts,
          buffer->pts + buffer->duration, &start, &stop) ||
      stop - start < 2 * GST_MSECOND)
    return;

  /* A frame that the segment cuts may take the mask of its hidden part. */
  gint shown_mask = mask_at (trial, segment, forward ? start : stop);
  gint whole_mask = mask_at (trial, segment,
      forward ? buffer->pts : buffer->pts + buffer->duration);

  gst_buffer_extract (buffer, 1, &level, 1);
  gint number = level + NO_MASK_PAD;
  GST_INFO ("mask %d at %" GST_PTR_FORMAT, number, buffer);
  fail_unless (number >= MIN (shown_mask, whole_mask) &&
          number <= MAX (shown_mask, whole_mask),
      "at %" GST_TIME_FORMAT " the mask is %d and not %d, at %d a second: %s",
      GST_TIME_ARGS (buffer->pts), number, shown_mask, trial->mask_rate,
      trial->story);
  trial->n_checked++;
}

static gboolean
check_next_frame (Trial *trial)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&trial->sample_lock);
  g_autoptr (GstSample) sample = NULL;

  g_signal_emit_by_name (trial->sink, "try-pull-sample", GST_MSECOND, &sample);
  if (sample)
    check_frame (trial, sample);
  return sample != NULL;
}

/* A decoder may keep the event that a segment is done until its next frame. */
static gboolean
has_come_to_the_end (Trial *trial)
{
  g_autoptr (GstMessage) message = gst_bus_pop_filtered (trial->bus,
      GST_MESSAGE_SEGMENT_DONE | GST_MESSAGE_ERROR);

  fail_if (message && GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR,
      "%s fails: %s", message ? GST_MESSAGE_SRC_NAME (message) : "",
      trial->story);
  if (message)
    g_atomic_int_set (&trial->has_ended, TRUE);
  return g_atomic_int_get (&trial->has_ended);
}

/* Up to @n frames, or fewer if the segment ends. */
static void
check_frames (Trial *trial, gint n)
{
  gint64 end = g_get_monotonic_time () + HANG_SECONDS * G_TIME_SPAN_SECOND;

  while (n > 0) {
    gboolean has_ended = has_come_to_the_end (trial);

    if (check_next_frame (trial))
      n--;
    else if (has_ended)
      return;
    fail_unless (g_get_monotonic_time () < end, "it stalls: %s", trial->story);
  }
}

static GstPadProbeReturn
note_the_end (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  GstEventType type = GST_EVENT_TYPE (probe->data);

  if (type == GST_EVENT_FLUSH_STOP)
    g_mutex_locker_free (g_mutex_locker_new (&((Trial *) data)->sample_lock));
  if (type == GST_EVENT_EOS || type == GST_EVENT_SEGMENT_DONE ||
      type == GST_EVENT_FLUSH_STOP)
    g_atomic_int_set (&((Trial *) data)->has_ended,
        type != GST_EVENT_FLUSH_STOP);
  return GST_PAD_PROBE_OK;
}

/* In the first or, if @late, the second half of the video; on a frame or not.
 */
static gint64
random_position (GRand *random, GstFormat format, GstSeekType type,
    gboolean late)
{
  gint64 frame = g_rand_int_range (random, 0, N_FRAMES / 2) +
      (late ? N_FRAMES / 2 + 1 : 0) -
      (type == GST_SEEK_TYPE_END ? N_FRAMES : 0);
  gint64 milliseconds = g_rand_boolean (random) ? 0 : late ? -13 : 13;

  return format == GST_FORMAT_DEFAULT
      ? frame
      : frame * GST_SECOND / 30 + milliseconds * GST_MSECOND;
}

#define PICK(choices) \
  (choices)[g_rand_int_range (random, 0, G_N_ELEMENTS (choices))]

static GstEvent *
random_seek (Trial *trial)
{
  const Reverse reverse = trial->reverse;
  GRand *random = trial->random;
  const gdouble rates[] = { 1, 1, 2, 0.25, 32, -1, -1, -0.25, -4 };
  const GstSeekType types[] = { GST_SEEK_TYPE_SET, GST_SEEK_TYPE_SET,
    GST_SEEK_TYPE_NONE, GST_SEEK_TYPE_END };
  const GstFormat formats[] = { GST_FORMAT_TIME, GST_FORMAT_TIME,
    GST_FORMAT_DEFAULT };
  const GstSeekFlags flushes[] = { GST_SEEK_FLAG_FLUSH, GST_SEEK_FLAG_FLUSH,
    GST_SEEK_FLAG_FLUSH, GST_SEEK_FLAG_NONE };
  const GstSeekFlags manners[] = { GST_SEEK_FLAG_NONE, GST_SEEK_FLAG_ACCURATE,
    GST_SEEK_FLAG_KEY_UNIT, GST_SEEK_FLAG_KEY_UNIT | GST_SEEK_FLAG_SNAP_AFTER,
    GST_SEEK_FLAG_TRICKMODE | GST_SEEK_FLAG_TRICKMODE_KEY_UNITS,
    GST_SEEK_FLAG_SEGMENT };
  gdouble rate = PICK (rates);
  GstFormat format = PICK (formats);
  GstSeekType start_type = PICK (types), stop_type = PICK (types);
  GstSeekFlags flags = PICK (flushes);

  flags |= PICK (manners);
  if (reverse == NOTHING)
    rate = ABS (rate);
  /* In reverse, a decoder mixes two segments that no flush keeps apart. */
  if (rate < 0 || trial->was_reversed || trial->needs_flush)
    flags |= GST_SEEK_FLAG_FLUSH;
  trial->was_reversed = rate < 0;
  /* Sources fail on a range that leaves out the position that it keeps, and
   * forget the stop in a seek by frames. */
  if (rate > 0 && start_type != GST_SEEK_TYPE_SET)
    stop_type = GST_SEEK_TYPE_NONE;
  if (format == GST_FORMAT_DEFAULT || (rate < 0 && reverse == FROM_A_SET_STOP))
    start_type = stop_type = GST_SEEK_TYPE_SET;
  if (rate < 0 && stop_type != GST_SEEK_TYPE_SET)
    start_type = GST_SEEK_TYPE_NONE;

  gint64 start = random_position (random, format, start_type, FALSE);
  gint64 stop = random_position (random, format, stop_type, TRUE);
  return gst_event_new_seek (rate, format, flags, start_type, start, stop_type,
      stop);
}

/* The pipeline's state lock keeps a flush from crossing the return to PLAYING
 * after the last one. A seek without a flush may have to wait for that return.
 */
static gpointer
send_seek (gpointer data)
{
  Trial *trial = data;
  GstSeekFlags flags;

  gst_event_parse_seek (trial->seek, NULL, NULL, &flags, NULL, NULL, NULL,
      NULL);
  if (flags & GST_SEEK_FLAG_FLUSH)
    gst_element_send_event (GST_ELEMENT_PARENT (trial->sink), trial->seek);
  else
    gst_pad_push_event (pad_of (trial->sink, "sink"), trial->seek);
  g_atomic_int_set (&trial->is_seeking, FALSE);
  return NULL;
}

/* Without a flush, a seek returns only once frames have made room for it. */
static void
seek_at_random (Trial *trial)
{
  trial->seek = random_seek (trial);
  g_free (trial->story);
  trial->story =
      gst_structure_to_string (gst_event_get_structure (trial->seek));
  trial->is_seeking = TRUE;

  GThread *thread = g_thread_new ("seek", send_seek, trial);
  while (g_atomic_int_get (&trial->is_seeking))
    check_next_frame (trial);
  g_thread_join (thread);
}

static void
run_trials (const gchar *element, Container video, Container mask)
{
  const gchar *seed = g_getenv ("LIGHTFX_TEST_SEED");
  g_autoptr (GRand) random =
      g_rand_new_with_seed (seed ? g_ascii_strtoull (seed, NULL, 10) : 1);
  g_autofree gchar *video_source =
      make_source (WHITE_SOURCE, video, 30, N_FRAMES);

  for (gsize i = 0; i < G_N_ELEMENTS (masks); i++) {
    g_autofree gchar *mask_source =
        make_source (NUMBERED_SOURCE, mask, masks[i].rate, masks[i].n_frames);
    g_autofree gchar *text = g_strdup_printf ("%s ! EFFECT ! appsink name=sink "
                                              "sync=false max-buffers=1 "
                                              "wait-on-eos=false %s ! MASK",
        video_source, mask_source);
    g_autoptr (Player) player = numbered_player_new (element, text);
    Trial trial = { player_get (player, "sink"),
      GST_ELEMENT_BUS (player->pipeline), random,
      MIN (video.reverse, mask.reverse), video.needs_flush, masks[i].rate,
      mask.writer ? masks[i].n_frames : G_MAXINT };

    gst_pad_add_probe (pad_of (trial.sink, "sink"),
        GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM | GST_PAD_PROBE_TYPE_EVENT_FLUSH,
        note_the_end, &trial, NULL);
    /* Reverse play needs a stop, which an endless stream gets here. */
    player_set_state (player, GST_STATE_PLAYING);
    check_frames (&trial, 1);
    player_seek (player, 1, 0, N_FRAMES * 1000 / 30);
    for (gint n = 0; n < N_SEEKS; n++) {
      check_frames (&trial, g_rand_int_range (random, 1, 20));
      seek_at_random (&trial);
    }
    player_set_state (player, GST_STATE_NULL);
    g_free (trial.story);
    fail_unless (trial.n_checked > N_SEEKS, "%u frames came", trial.n_checked);
  }
}

GST_START_TEST (streams_that_are_generated)
{
  run_trials (masked_name (__i__), endless, endless);
}
GST_END_TEST;

GST_START_TEST (streams_from_raw_files)
{
  run_trials (masked_name (__i__), raw, raw);
  run_trials (masked_name (__i__), endless, raw);
}
GST_END_TEST;

GST_START_TEST (clips_of_key_frames)
{
  run_trials (masked_name (__i__), quicktime, quicktime);
}
GST_END_TEST;

GST_START_TEST (clips_with_few_key_frames)
{
  run_trials (masked_name (__i__), webm, lossless_h264);
}
GST_END_TEST;

static Suite *
random_seeks_suite (void)
{
  Suite *suite = suite_create ("random-seeks");
  TCase *tcase = add_case (suite);

  add_for_masked (tcase, streams_that_are_generated);
  add_for_masked (tcase, streams_from_raw_files);
  add_for_masked (tcase, clips_of_key_frames);
  add_for_masked (tcase, clips_with_few_key_frames);
  return suite;
}

GST_CHECK_MAIN (random_seeks);
