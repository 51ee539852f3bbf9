/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "pipelines/numbered.h"

static void
paint (GstBuffer *buffer, gint number)
{
  GstMapInfo map;

  fail_unless (gst_buffer_map (buffer, &map, GST_MAP_WRITE));
  for (gsize i = 0; i < map.size; i++)
    map.data[i] = i % 4 == 3 ? 255 : number % N_NUMBERS - NO_MASK_PAD;
  gst_buffer_unmap (buffer, &map);
}

static GstPadProbeReturn
paint_number (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);
  GstVideoInfo info;

  fail_unless (gst_video_info_from_caps (&info, caps));
  paint (probe->data,
      (gint) gst_util_uint64_scale_round (GST_BUFFER_PTS (probe->data),
          info.fps_n, info.fps_d * GST_SECOND));
  return GST_PAD_PROBE_OK;
}

void
number_frames (GstElement *source)
{
  gst_pad_add_probe (pad_of (source, "src"), GST_PAD_PROBE_TYPE_BUFFER,
      paint_number, NULL, NULL);
}

Player *
numbered_player_new (const gchar *element, const gchar *description)
{
  g_autofree gchar *effect = g_strconcat (element, " output=occlusion", NULL);
  Player *player = player_new (effect, "%s", description);

  if (player_get (player, "numbered"))
    number_frames (player_get (player, "numbered"));
  return player;
}

void
push_numbered (Player *player, gint number, GstClockTime pts)
{
  g_autoptr (GstBuffer) buffer =
      gst_buffer_new_allocate (NULL, (gsize) 32 * 24 * 4, NULL);
  GstFlowReturn flow;

  paint (buffer, number);
  GST_BUFFER_PTS (buffer) = pts;
  if (GST_CLOCK_TIME_IS_VALID (pts))
    GST_BUFFER_DURATION (buffer) = frame_time (1);
  g_signal_emit_by_name (player_get (player, "fed"), "push-buffer", buffer,
      &flow);
  fail_unless_equals_int (flow, GST_FLOW_OK);
}

void
end_feed (Player *player)
{
  GstFlowReturn flow;

  g_signal_emit_by_name (player_get (player, "fed"), "end-of-stream", &flow);
}

gint
mask_number (Player *player, guint index)
{
  return player_level (player, index) + NO_MASK_PAD;
}

gint
frame_number (Player *player, guint index)
{
  return (gint) gst_util_uint64_scale_round (GST_BUFFER_PTS (
                                                 player_buffer (player, index)),
      30, GST_SECOND);
}

GstClockTime
frame_time (gint number)
{
  return gst_util_uint64_scale_int (GST_SECOND, number, 30);
}

void
assert_paired (Player *player, guint n, gint mask_rate)
{
  fail_unless_equals_int (player_count (player), n);
  for (guint i = 0; i < n; i++)
    assert_held (player, i, i + 1,
        frame_number (player, i) * mask_rate / 30 % N_NUMBERS);
}

void
assert_held (Player *player, guint from, guint to, gint number)
{
  for (guint i = from; i < to; i++)
    fail_unless (mask_number (player, i) == number,
        "output %u, frame %d, has mask %d and not %d", i,
        frame_number (player, i), mask_number (player, i), number);
}
