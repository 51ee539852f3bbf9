/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "element/settings.h"

#include "core/debug.h"
#include "core/image.h"
#include "core/video-buffer.h"
#include "element/animation.h"
#include "element/timeline.h"

#define SETTINGS_QUARK g_quark_from_static_string ("lightfx-settings")

/* A text property: what it was set to, and why that failed before the start. */
typedef struct {
  gchar *text;
  GError *error;
} Text;

struct _LfxSettings {
  GstElement *element;
  const LfxEffect *effect;

  /* Held to change several values at once. It also guards the bindings, which
   * GstObject syncs without a lock. Taken before the other lock. */
  GRecMutex change_lock;
  GPtrArray *bindings;

  GMutex lock;
  LfxParams *params;
  GHashTable *texts; /* LfxProperty to Text */
  gboolean running;
  GstStructure *readings; /* of the last frame drawn */

  LfxTimeline timeline;
  LfxParams *snapshot;
  LfxFrameParams frame;
};

#define LFX_PARAMS LfxParams
static const LfxProperty common_properties[] = {
  LFX_DOUBLE ("mix", mix, 0, 1, 1,
      "Share of the effect in the output; 0 passes the input through "
      "untouched"),
  { "keyframes",
      "Animation, as \"property seconds:value seconds:value; property ...\" in "
      "stream time",
      LFX_PROPERTY_KEYFRAMES },
  LFX_ROW (LFX_PROPERTY_BOOLEAN, "post-messages", post_messages,
      "Whether to post an element message with the read-only properties for "
      "each frame drawn",
      .flags = LFX_NOT_IN_PRESETS | LFX_NOT_ANIMATED),
  { NULL },
};
static const LfxProperty thread_properties[] = {
  LFX_ROW (LFX_PROPERTY_UINT, "n-threads", n_threads,
      "Threads to draw with; 0 chooses from the cores and the frame size",
      .max = 64, .flags = LFX_NOT_IN_PRESETS),
  { NULL },
};

static void
clear_text (gpointer data)
{
  Text *text = data;

  g_free (text->text);
  g_clear_error (&text->error);
  g_free (text);
}

static gboolean
apply_text (LfxSettings *self, const LfxProperty *property, const gchar *text,
    GError **error)
{
  if (property->kind == LFX_PROPERTY_KEYFRAMES) {
    GArray *tracks =
        lfx_keyframes_parse (G_OBJECT_GET_CLASS (self->element), text, error);

    if (!tracks)
      return FALSE;
    lfx_settings_begin_changes (self);
    lfx_animation_replace (GST_OBJECT (self->element), self->bindings, tracks);
    lfx_settings_end_changes (self);
    g_array_unref (tracks);
    return TRUE;
  }

  LfxImage *image = NULL;
  if (text && *text && !(image = lfx_image_load (text, error))) {
    gchar *name = g_filename_display_name (text);
    g_prefix_error (error, "cannot load \"%s\": ", name);
    g_free (name);
    return FALSE;
  }
  g_mutex_lock (&self->lock);
  LfxImage *old = LFX_FIELD (LfxImage *, self->params, property);
  LFX_FIELD (LfxImage *, self->params, property) = image;
  g_mutex_unlock (&self->lock);
  lfx_image_unref (old);
  return TRUE;
}

static void
post_problem (LfxSettings *self, GstMessageType type,
    const LfxProperty *property, const GError *error)
{
  gboolean is_image = property->kind == LFX_PROPERTY_IMAGE;

  gst_element_message_full (self->element, type, GST_RESOURCE_ERROR,
      is_image ? GST_RESOURCE_ERROR_OPEN_READ : GST_RESOURCE_ERROR_SETTINGS,
      g_strdup_printf ("%s: %s", property->name, error->message),
      type == GST_MESSAGE_WARNING ? g_strdup ("The old value stays.") : NULL,
      __FILE__, GST_FUNCTION, __LINE__);
}

static void
set_text (LfxSettings *self, const LfxProperty *property, const gchar *string)
{
  Text *text = g_new0 (Text, 1);

  text->text = g_strdup (string);
  apply_text (self, property, string, &text->error);

  g_mutex_lock (&self->lock);
  gboolean refused = text->error && self->running;
  if (!refused)
    g_hash_table_insert (self->texts, (gpointer) property, text);
  g_mutex_unlock (&self->lock);

  if (refused) {
    post_problem (self, GST_MESSAGE_WARNING, property, text->error);
    clear_text (text);
  }
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  LfxSettings *self = lfx_settings_of (object);
  const LfxProperty *property = lfx_property_from_spec (spec);

  if (lfx_property_is_text (property)) {
    set_text (self, property, g_value_get_string (value));
    return;
  }
  g_mutex_lock (&self->lock);
  lfx_property_store (property, self->params, lfx_value_get_number (value));
  g_mutex_unlock (&self->lock);
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  LfxSettings *self = lfx_settings_of (object);
  const LfxProperty *property = lfx_property_from_spec (spec);

  g_mutex_lock (&self->lock);
  if (lfx_property_is_text (property)) {
    const Text *text = g_hash_table_lookup (self->texts, property);
    g_value_set_string (value, text ? text->text : NULL);
  } else if (property->kind == LFX_PROPERTY_READING) {
    g_value_copy (gst_structure_get_value (self->readings, spec->name), value);
  } else {
    lfx_value_set_number (value, lfx_property_load (property, self->params));
  }
  g_mutex_unlock (&self->lock);
}

void
lfx_settings_install (GObjectClass *klass, const LfxEffect *effect,
    gboolean threaded)
{
  const LfxProperty *tables[] = { effect->properties, common_properties,
    threaded ? thread_properties : NULL };
  guint id = 1;

  klass->set_property = set_property;
  klass->get_property = get_property;
  for (gsize i = 0; i < G_N_ELEMENTS (tables) && tables[i]; i++) {
    for (const LfxProperty *property = tables[i]; property->name; property++)
      g_object_class_install_property (klass, id++,
          lfx_property_new_spec (property));
  }
}

static void
release_images (const LfxEffect *effect, LfxParams *params)
{
  for (const LfxProperty *property = effect->properties; property->name;
       property++) {
    if (property->kind == LFX_PROPERTY_IMAGE)
      g_clear_pointer (&LFX_FIELD (LfxImage *, params, property),
          lfx_image_unref);
  }
}

static void
free_settings (gpointer data)
{
  LfxSettings *self = data;

  release_images (self->effect, self->params);
  release_images (self->effect, self->snapshot);
  g_free (self->params);
  g_free (self->snapshot);
  gst_structure_free (self->readings);
  gst_structure_free (self->frame.readings);
  g_hash_table_unref (self->texts);
  g_ptr_array_unref (self->bindings);
  g_mutex_clear (&self->lock);
  g_rec_mutex_clear (&self->change_lock);
  g_free (self);
}

LfxSettings *
lfx_settings_attach (GstElement *element, const LfxEffect *effect)
{
  const LfxProperty *tables[] = { effect->properties, common_properties,
    thread_properties };
  LfxSettings *self = g_new0 (LfxSettings, 1);

  self->element = element;
  self->effect = effect;
  g_mutex_init (&self->lock);
  g_rec_mutex_init (&self->change_lock);
  self->bindings = g_ptr_array_new_with_free_func (gst_object_unref);
  self->texts = g_hash_table_new_full (NULL, NULL, NULL, clear_text);
  self->params = g_malloc0 (effect->params_size);
  self->snapshot = g_malloc0 (effect->params_size);
  self->readings = gst_structure_new_empty (effect->name);
  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++) {
    for (const LfxProperty *property = tables[i]; property->name; property++) {
      if (property->kind == LFX_PROPERTY_READING)
        gst_structure_set (self->readings, property->name, G_TYPE_DOUBLE,
            property->initial, NULL);
      else if (!lfx_property_is_text (property))
        lfx_property_store (property, self->params, property->initial);
    }
  }
  self->frame.readings = gst_structure_copy (self->readings);
  g_object_set_qdata_full (G_OBJECT (element), SETTINGS_QUARK, self,
      free_settings);
  return self;
}

LfxSettings *
lfx_settings_of (gpointer element)
{
  return g_object_get_qdata (element, SETTINGS_QUARK);
}

const LfxEffect *
lfx_settings_effect (const LfxSettings *self)
{
  return self->effect;
}

static gboolean
has_failed (gpointer property, gpointer text, gpointer found)
{
  *(gpointer *) found = property;
  return ((const Text *) text)->error != NULL;
}

gboolean
lfx_settings_start (LfxSettings *self)
{
  lfx_timeline_init (&self->timeline);

  /* Try again what failed: a file may have come since it was named. */
  for (;;) {
    const LfxProperty *property = NULL;

    g_mutex_lock (&self->lock);
    Text *failed = g_hash_table_find (self->texts, has_failed, &property);
    gchar *string = failed ? g_strdup (failed->text) : NULL;
    self->running = !failed;
    g_mutex_unlock (&self->lock);
    if (!failed)
      return TRUE;

    set_text (self, property, string);
    g_free (string);

    g_mutex_lock (&self->lock);
    const Text *retried = g_hash_table_lookup (self->texts, property);
    GError *error = retried->error ? g_error_copy (retried->error) : NULL;
    g_mutex_unlock (&self->lock);
    if (error) {
      post_problem (self, GST_MESSAGE_ERROR, property, error);
      g_error_free (error);
      return FALSE;
    }
  }
}

void
lfx_settings_stop (LfxSettings *self)
{
  g_mutex_lock (&self->lock);
  self->running = FALSE;
  g_mutex_unlock (&self->lock);
  release_images (self->effect, self->snapshot);
}

void
lfx_settings_begin_changes (LfxSettings *self)
{
  /* Handlers of notify then run with no lock held. */
  g_object_freeze_notify (G_OBJECT (self->element));
  g_rec_mutex_lock (&self->change_lock);
}

void
lfx_settings_end_changes (LfxSettings *self)
{
  g_rec_mutex_unlock (&self->change_lock);
  g_object_thaw_notify (G_OBJECT (self->element));
}

void
lfx_settings_watch_event (LfxSettings *self, GstEvent *event)
{
  lfx_timeline_watch_event (&self->timeline, event);
}

static void
take_snapshot (LfxSettings *self)
{
  release_images (self->effect, self->snapshot);
  g_mutex_lock (&self->lock);
  memcpy (self->snapshot, self->params, self->effect->params_size);
  for (const LfxProperty *property = self->effect->properties; property->name;
       property++) {
    if (property->kind == LFX_PROPERTY_IMAGE)
      lfx_image_ref (LFX_FIELD (LfxImage *, self->snapshot, property));
  }
  g_mutex_unlock (&self->lock);
}

const LfxFrameParams *
lfx_settings_next_frame (LfxSettings *self, const GstVideoInfo *info,
    GstBuffer *buffer)
{
  GstClockTime time = lfx_timeline_time_of (&self->timeline, info, buffer);

  lfx_settings_begin_changes (self);
  gst_object_sync_values (GST_OBJECT (self->element), time);
  take_snapshot (self);
  lfx_settings_end_changes (self);
  if (self->snapshot->mix == 0)
    return NULL;

  self->frame = (LfxFrameParams){
    .params = self->snapshot,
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
  GstStructure *readings = gst_structure_copy (self->frame.readings);

  g_mutex_lock (&self->lock);
  gst_structure_free (self->readings);
  self->readings = readings;
  g_mutex_unlock (&self->lock);

  if (self->snapshot->post_messages) {
    GstStructure *fields = gst_structure_copy (self->frame.readings);

    lfx_timeline_describe (&self->timeline, buffer, fields);
    gst_element_post_message (self->element,
        gst_message_new_element (GST_OBJECT (self->element), fields));
  }
}
