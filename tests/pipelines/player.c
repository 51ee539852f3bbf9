/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "pipelines/player.h"

#include <glib/gstdio.h>
#include <math.h>

gchar *
expand_description (const gchar *effect, const gchar *description)
{
  gboolean gl = element_is_gl (effect);
  const gchar *upload = gl ? "glupload ! glcolorconvert ! " : "";
  g_autofree gchar *chain = g_strconcat (upload, effect, " name=effect",
      gl ? " ! gldownload ! capsfilter caps=video/x-raw" : "", NULL);
  g_autofree gchar *mask = g_strconcat (upload, "effect.mask", NULL);
  GString *text = g_string_new (description);

  g_string_replace (text, "EFFECT", chain, 0);
  g_string_replace (text, "MASK", mask, 0);
  return g_string_free (text, FALSE);
}

static GstSample *
copy_sample (GstPad *pad, GstBuffer *buffer)
{
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);
  g_autoptr (GstEvent) event =
      gst_pad_get_sticky_event (pad, GST_EVENT_SEGMENT, 0);
  const GstSegment *segment;
  GstVideoFrame from, to;
  GstVideoInfo info;

  fail_unless (gst_video_info_from_caps (&info, caps));
  g_autoptr (GstBuffer) copy = gst_buffer_new_allocate (NULL, info.size, NULL);
  gst_buffer_copy_into (copy, buffer,
      GST_BUFFER_COPY_FLAGS | GST_BUFFER_COPY_TIMESTAMPS, 0, -1);
  fail_unless (gst_video_frame_map (&from, &info, buffer, GST_MAP_READ));
  fail_unless (gst_video_frame_map (&to, &info, copy, GST_MAP_WRITE));
  fail_unless (gst_video_frame_copy (&to, &from));
  gst_video_frame_unmap (&to);
  gst_video_frame_unmap (&from);

  gst_event_parse_segment (event, &segment);
  return gst_sample_new (copy, caps, segment, NULL);
}

static GstPadProbeReturn
record (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  Player *player = data;
  GstSample *sample =
      GST_IS_BUFFER (probe->data) ? copy_sample (pad, probe->data) : NULL;

  g_mutex_lock (&player->lock);
  if (sample)
    g_ptr_array_add (player->frames, sample);
  else if (GST_EVENT_TYPE (probe->data) == GST_EVENT_FLUSH_STOP)
    g_ptr_array_set_size (player->frames, 0);
  g_cond_broadcast (&player->changed);
  g_mutex_unlock (&player->lock);
  return GST_PAD_PROBE_OK;
}

Player *
player_adopt (GstElement *pipeline, GstElement *sink)
{
  Player *player = g_new0 (Player, 1);

  player->pipeline = gst_object_ref_sink (pipeline);
  player->element = player_get (player, "effect");
  player->frames =
      g_ptr_array_new_with_free_func ((GDestroyNotify) gst_sample_unref);
  if (sink)
    gst_pad_add_probe (pad_of (sink, "sink"),
        GST_PAD_PROBE_TYPE_BUFFER | GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM |
            GST_PAD_PROBE_TYPE_EVENT_FLUSH,
        record, player, NULL);
  return player;
}

Player *
player_new (const gchar *effect, const gchar *description, ...)
{
  g_autoptr (GError) error = NULL;
  va_list arguments;

  va_start (arguments, description);
  g_autofree gchar *filled = g_strdup_vprintf (description, arguments);
  va_end (arguments);

  g_autofree gchar *text = expand_description (effect, filled);
  GstElement *pipeline = gst_parse_launch (text, &error);
  fail_if (error, "%s: %s", text, error ? error->message : "");

  g_autoptr (GstElement) sink = gst_bin_get_by_name (GST_BIN (pipeline), "out");
  return player_adopt (pipeline, sink);
}

void
player_free (Player *player)
{
  gst_element_set_state (player->pipeline, GST_STATE_NULL);
  gst_object_unref (player->pipeline);
  g_ptr_array_unref (player->frames);
  g_free (player);
}

GstElement *
player_add_mask (Player *player, const gchar *source)
{
  gboolean gl = element_is_gl (
      GST_OBJECT_NAME (gst_element_get_factory (player->element)));
  g_autofree gchar *text = g_strconcat (source, gl ? " ! glupload" : "", NULL);
  GstElement *bin = gst_parse_bin_from_description (text, TRUE, NULL);

  gst_bin_add (GST_BIN (player->pipeline), bin);
  fail_unless (gst_element_link_pads (bin, "src", player->element, "mask"));
  return bin;
}

static gpointer
borrow (gpointer object)
{
  if (object)
    gst_object_unref (object);
  return object;
}

GstElement *
player_get (Player *player, const gchar *name)
{
  return borrow (gst_bin_get_by_name (GST_BIN (player->pipeline), name));
}

GstPad *
pad_of (GstElement *element, const gchar *name)
{
  return borrow (gst_element_get_static_pad (element, name));
}

GstPad *
video_pad_of (GstElement *effect)
{
  GstPad *pad = pad_of (effect, "video");

  return pad ? pad : pad_of (effect, "sink");
}

static gchar *
text_of (GstMessage *message)
{
  g_autoptr (GError) error = NULL;
  g_autofree gchar *details = NULL;

  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR)
    gst_message_parse_error (message, &error, &details);
  else
    gst_message_parse_warning (message, &error, &details);
  GST_INFO ("%s", details);
  return g_strdup (error->message);
}

GstMessage *
player_take_message (Player *player, GstMessageType types)
{
  GstMessage *message;
  guint n_before;

  /* A pipeline that still draws is slow, not hung. */
  do {
    n_before = player_count (player);
    message = gst_bus_timed_pop_filtered (GST_ELEMENT_BUS (player->pipeline),
        HANG_SECONDS * GST_SECOND, types | GST_MESSAGE_ERROR);
  } while (!message && player_count (player) > n_before);

  fail_unless (message != NULL, "no message came, after %u frames",
      player_count (player));
  if (!(GST_MESSAGE_TYPE (message) & types))
    fail ("%s: %s", GST_MESSAGE_SRC_NAME (message), text_of (message));
  return message;
}

void
player_await (Player *player, GstMessageType type)
{
  gst_message_unref (player_take_message (player, type));
}

static void
await_state (Player *player)
{
  GstStateChangeReturn result = gst_element_get_state (player->pipeline, NULL,
      NULL, HANG_SECONDS * GST_SECOND);

  fail_if (result == GST_STATE_CHANGE_ASYNC, "the pipeline did not preroll");
  if (result == GST_STATE_CHANGE_FAILURE)
    player_await (player, GST_MESSAGE_UNKNOWN);
}

void
player_set_state (Player *player, GstState state)
{
  gst_element_set_state (player->pipeline, state);
  if (state == GST_STATE_PAUSED)
    await_state (player);
}

void
player_await_frames (Player *player, guint n)
{
  gint64 end = g_get_monotonic_time () + HANG_SECONDS * G_TIME_SPAN_SECOND;

  g_mutex_lock (&player->lock);
  while (player->frames->len < n)
    fail_unless (g_cond_wait_until (&player->changed, &player->lock, end),
        "%u frames of %u came", player->frames->len, n);
  g_mutex_unlock (&player->lock);
}

void
player_run (Player *player)
{
  player_set_state (player, GST_STATE_PLAYING);
  player_await (player, GST_MESSAGE_EOS);
}

void
player_seek (Player *player, gdouble rate, gint start, gint stop)
{
  /* A sink at its end posts EOS anew each time that it goes to PLAYING. */
  GstMessage *stale;
  while ((stale = gst_bus_pop_filtered (GST_ELEMENT_BUS (player->pipeline),
              GST_MESSAGE_EOS | GST_MESSAGE_ERROR))) {
    fail_if (GST_MESSAGE_TYPE (stale) == GST_MESSAGE_ERROR, "%s",
        text_of (stale));
    gst_message_unref (stale);
  }

  fail_unless (gst_element_seek (player->pipeline, rate, GST_FORMAT_TIME,
      GST_SEEK_FLAG_FLUSH | GST_SEEK_FLAG_ACCURATE, GST_SEEK_TYPE_SET,
      start * GST_MSECOND, GST_SEEK_TYPE_SET,
      stop < 0 ? -1 : stop * GST_MSECOND));
  await_state (player);
}

static gint
count_busy_threads (void)
{
  g_autoptr (GDir) threads = g_dir_open ("/proc/self/task", 0, NULL);
  const gchar *id;
  gint n = 0;

  while ((id = g_dir_read_name (threads))) {
    g_autofree gchar *path = g_strdup_printf ("/proc/self/task/%s/stat", id);
    g_autofree gchar *status = NULL;

    /* The state follows the name. A thread that is gone has just been busy. */
    n += !g_file_get_contents (path, &status, NULL, NULL) ||
        !strstr (status, ") S ");
  }
  return n;
}

void
await_rest (void)
{
  gint64 end = g_get_monotonic_time () + HANG_SECONDS * G_TIME_SPAN_SECOND;

  /* Several looks in a row, since one could miss threads that take turns. */
  for (gint n = 0; n < 5; n = count_busy_threads () == 1 ? n + 1 : 0) {
    fail_unless (g_get_monotonic_time () < end, "a thread spins");
    g_usleep (G_TIME_SPAN_MILLISECOND);
  }
}

guint
player_count (Player *player)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&player->lock);

  return player->frames->len;
}

GstSample *
player_sample (Player *player, guint index)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&player->lock);

  fail_unless (index < player->frames->len, "there is no frame %u", index);
  return player->frames->pdata[index];
}

GstBuffer *
player_buffer (Player *player, guint index)
{
  return gst_sample_get_buffer (player_sample (player, index));
}

GstVideoInfo
sample_info (GstSample *sample)
{
  GstVideoInfo info;

  fail_unless (gst_video_info_from_caps (&info, gst_sample_get_caps (sample)));
  return info;
}

Picture *
player_picture (Player *player, guint index)
{
  GstVideoInfo info = sample_info (player_sample (player, index));

  return picture_decode (player_buffer (player, index), &info);
}

gint
player_level (Player *player, guint index)
{
  g_autoptr (Picture) picture = player_picture (player, index);

  return (gint) lround (
      255 * picture_at (picture, picture->width / 2, picture->height / 2)[1]);
}

gdouble
players_psnr (Player *a, Player *b)
{
  gdouble least = INFINITY;

  fail_unless (player_count (a) > 0);
  fail_unless_equals_int (player_count (a), player_count (b));
  for (guint i = 0; i < player_count (a); i++) {
    GstVideoInfo info = sample_info (player_sample (a, i));

    least = fmin (least,
        frames_psnr (player_buffer (a, i), player_buffer (b, i), &info));
  }
  return least;
}

void
assert_message_says (GstMessage *message, const gchar *words, const gchar *more)
{
  fail_unless (message != NULL, "there is no message");

  g_autofree gchar *text = text_of (message);
  fail_unless (strstr (text, words) && (!more || strstr (text, more)),
      "the message is \"%s\"", text);
  gst_message_unref (message);
}

const gchar *
masked_name (gint index)
{
  for (gint i = 0; i < n_elements (); i++) {
    if (element_takes_mask (element_name (i)) && index-- == 0)
      return element_name (i);
  }
  return NULL;
}

gint
n_masked (void)
{
  gint n = 0;

  while (masked_name (n))
    n++;
  return n;
}

static gchar *scratch_folder;

static void
remove_scratch (void)
{
  if (!scratch_folder)
    return;

  g_autoptr (GDir) folder = g_dir_open (scratch_folder, 0, NULL);
  const gchar *name;
  while ((name = g_dir_read_name (folder)))
    g_remove (scratch_file (name));
  g_rmdir (scratch_folder);
  g_clear_pointer (&scratch_folder, g_free);
}

const gchar *
scratch_file (const gchar *name)
{
  if (!scratch_folder)
    scratch_folder = g_dir_make_tmp ("lightfx-XXXXXX", NULL);

  g_autofree gchar *path = g_build_filename (scratch_folder, name, NULL);
  return g_intern_string (path);
}

TCase *
add_case (Suite *suite)
{
  TCase *tcase = tcase_create ("general");

  tcase_add_checked_fixture (tcase, NULL, remove_scratch);
  suite_add_tcase (suite, tcase);
  return tcase;
}
