/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The streaming thread's side of the settings. */
#include "settings/settings-private.h"

#include "core/debug.h"
#include "core/video-buffer.h"
#include "element/mask-event.h"

void
lfx_settings_watch_event (LfxSettings *self, GstEvent *event)
{
  lfx_timeline_watch_event (&self->timeline, event);
  if (lfx_mask_event_parse (event))
    gst_event_replace (&self->mask_event, event);
}

LfxMask *
lfx_settings_choose_mask (const LfxSettings *self, LfxMask *own)
{
  return self->mask_event ? lfx_mask_event_parse (self->mask_event) : own;
}

static void
play_cues (LfxSettings *owner, GstClockTime time, GstClockTime step)
{
  g_mutex_lock (&owner->lock);
  owner->streaming = TRUE;
  for (gint i = 0; i < LFX_N_CUES; i++) {
    if (owner->cues[i]) {
      lfx_cue_advance (owner->cues[i], time, step);
      lfx_cue_apply (owner->cues[i], owner->params, G_OBJECT (owner->element));
    }
  }
  g_mutex_unlock (&owner->lock);
}

static void
take_snapshot (LfxSettings *self)
{
  lfx_settings_release_images (self, self->snapshot);
  g_mutex_lock (&self->owner->lock);
  memcpy (self->snapshot, self->owner->params, self->effect->params_size);
  for (guint i = 0; i < self->images->len; i++) {
    const LfxProperty *property = self->images->pdata[i];

    lfx_image_ref (LFX_FIELD (LfxImage *, self->snapshot, property));
  }
  g_mutex_unlock (&self->owner->lock);
}

static LfxImage *
choose_still_mask (const LfxSettings *self)
{
  if (!self->snapshot->mask_image)
    return NULL;

  g_autoptr (GstPad) pad =
      gst_element_get_static_pad (self->owner->element, "mask");
  gboolean pad_wins = pad && gst_pad_is_linked (pad);
  GST_LOG_OBJECT (self->element, "the mask is from %s",
      pad_wins ? "the pad" : "mask-location");
  return pad_wins ? NULL : self->snapshot->mask_image;
}

const LfxFrameParams *
lfx_settings_next_frame (LfxSettings *self, const GstVideoInfo *info,
    GstBuffer *buffer)
{
  GstClockTime time = lfx_timeline_time_of (&self->timeline, info, buffer);

  lfx_settings_begin_changes (self->owner);
  play_cues (self->owner, time, lfx_timeline_step_to (&self->timeline, time));
  gst_object_sync_values (GST_OBJECT (self->owner->element), time);
  take_snapshot (self);
  lfx_settings_end_changes (self->owner);
  if (self->snapshot->mix == 0)
    return NULL;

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
  };
  lfx_timeline_draw_at (&self->timeline, time, &self->frame);
  GST_LOG_OBJECT (self->element, "drawing at %" GST_TIME_FORMAT "%s",
      GST_TIME_ARGS (time), self->frame.restart ? ", afresh" : "");
  return &self->frame;
}

void
lfx_settings_frame_drawn (LfxSettings *self, GstBuffer *buffer)
{
  LfxSettings *owner = self->owner;
  GstStructure *readings = gst_structure_copy (self->frame.readings);

  g_mutex_lock (&owner->lock);
  gst_structure_free (owner->readings);
  owner->readings = readings;
  g_mutex_unlock (&owner->lock);

  if (self->snapshot->post_messages) {
    GstStructure *fields = gst_structure_copy (self->frame.readings);

    lfx_timeline_describe (&self->timeline, buffer, fields);
    gst_element_post_message (owner->element,
        gst_message_new_element (GST_OBJECT (owner->element), fields));
  }
}
