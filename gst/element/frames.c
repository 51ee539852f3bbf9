/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "element/frames.h"

#include "core/debug.h"
#include "core/video-buffer.h"
#include "element/mask-event.h"
#include "element/timeline.h"
#include "settings/settings.h"

struct _LfxFrames {
  GstElement *element;
  LfxSettings *settings;
  LfxTimeline timeline;
  LfxParams *snapshot; /* holds images only until the stop */
  GstEvent *mask_event; /* the last from an auto element */
  LfxFrameParams frame;
  GstClockTime time;
  guint n_loads;
  gboolean follows_load;
};

static void
free_frames (gpointer data)
{
  LfxFrames *self = data;

  gst_structure_free (self->frame.readings);
  g_free (self->snapshot);
  g_free (self);
}

LfxFrames *
lfx_frames_attach (GstElement *element, const LfxEffect *effect)
{
  LfxFrames *self = g_new0 (LfxFrames, 1);

  self->element = element;
  self->settings = lfx_settings_attach (element, effect);
  self->snapshot = g_malloc0 (effect->params_size);
  self->frame.readings = lfx_settings_new_readings (self->settings);
  g_object_set_data_full (G_OBJECT (element), "lightfx-frames", self,
      free_frames);
  return self;
}

gboolean
lfx_frames_start (LfxFrames *self)
{
  lfx_timeline_init (&self->timeline);
  return lfx_settings_start (self->settings);
}

void
lfx_frames_stop (LfxFrames *self)
{
  lfx_settings_stop (self->settings);
  lfx_settings_release_images (self->settings, self->snapshot);
  gst_clear_event (&self->mask_event);
}

void
lfx_frames_watch_event (LfxFrames *self, GstEvent *event)
{
  lfx_timeline_watch_event (&self->timeline, event);
  if (lfx_mask_event_parse (event))
    gst_event_replace (&self->mask_event, event);
}

LfxMask *
lfx_frames_choose_mask (const LfxFrames *self, LfxMask *own)
{
  return self->mask_event ? lfx_mask_event_parse (self->mask_event) : own;
}

static LfxImage *
choose_still_mask (const LfxFrames *self)
{
  if (!self->snapshot->mask_image)
    return NULL;

  g_autoptr (GstPad) pad =
      gst_element_get_static_pad (lfx_settings_owner (self->settings), "mask");
  gboolean pad_wins = pad && gst_pad_is_linked (pad);
  GST_LOG_OBJECT (self->element, "the mask is from %s",
      pad_wins ? "the pad" : "mask-location");
  return pad_wins ? NULL : self->snapshot->mask_image;
}

const LfxFrameParams *
lfx_frames_next (LfxFrames *self, const GstVideoInfo *info, GstBuffer *buffer)
{
  const LfxTick tick = lfx_timeline_advance (&self->timeline, info, buffer);
  const guint n_loads = lfx_settings_count_loads (self->settings);

  lfx_settings_take_snapshot (self->settings, &tick, self->snapshot);
  self->time = tick.time;
  self->follows_load = n_loads != self->n_loads;
  self->n_loads = n_loads;

  const gboolean is_drawn = self->snapshot->mix != 0;
  const GstClockTime elapsed =
      is_drawn ? lfx_timeline_draw (&self->timeline) : GST_CLOCK_TIME_NONE;
  const gboolean restart = !GST_CLOCK_TIME_IS_VALID (elapsed);
  self->frame = (LfxFrameParams){
    .params = self->snapshot,
    .still_mask = choose_still_mask (self),
    .readings = self->frame.readings,
    .width = info->width,
    .height = GST_VIDEO_INFO_FIELD_HEIGHT (info),
    .aspect = (gdouble) info->width / info->height *
        (info->par_n > 0 && info->par_d > 0
                ? (gdouble) info->par_n / info->par_d
                : 1),
    .white = lfx_video_reference_white (info),
    .time = (gdouble) tick.time / GST_SECOND,
    .elapsed = restart ? 0 : (gdouble) elapsed / GST_SECOND,
    .restart = restart,
  };
  if (!is_drawn)
    return NULL;
  GST_LOG_OBJECT (self->element, "drawing at %" GST_TIME_FORMAT "%s",
      GST_TIME_ARGS (tick.time), restart ? ", afresh" : "");
  return &self->frame;
}

const LfxFrameParams *
lfx_frames_last (const LfxFrames *self)
{
  return &self->frame;
}

gboolean
lfx_frames_follows_load (const LfxFrames *self)
{
  return self->follows_load;
}

GPtrArray *
lfx_frames_preview (const LfxFrames *self)
{
  return lfx_settings_preview (self->settings, self->time, self->snapshot);
}

void
lfx_frames_drawn (LfxFrames *self, GstBuffer *buffer)
{
  lfx_settings_set_readings (self->settings, self->frame.readings);
  if (self->snapshot->post_messages) {
    GstElement *owner = lfx_settings_owner (self->settings);
    GstStructure *fields = gst_structure_copy (self->frame.readings);

    lfx_timeline_describe (&self->timeline, buffer, fields);
    gst_element_post_message (owner,
        gst_message_new_element (GST_OBJECT (owner), fields));
  }
}
