/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "settings/settings-private.h"

#include "core/debug.h"

#define SETTINGS_QUARK g_quark_from_static_string ("lightfx-settings")

#define LFX_PARAMS LfxParams
static const LfxProperty mask_properties[] = {
  LFX_ROW (LFX_PROPERTY_MASK, "mask-location", mask_image,
      "Image file to use as a still mask while no mask pad is linked", 0),
  { NULL },
};
static const LfxProperty common_properties[] = {
  LFX_DOUBLE ("mix", mix, 0, 1, 1,
      "Share of the effect in the output; 0 passes the input through "
      "untouched"),
  { "keyframes",
      "Animation, as \"property seconds:value seconds:value; property ...\" in "
      "stream time",
      LFX_PROPERTY_KEYFRAMES },
  { "preset", "Presets to load now, with commas between them; later ones win",
      LFX_PROPERTY_PRESET, .flags = LFX_NOT_IN_PRESETS },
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

static GPtrArray *
list_rows (const LfxEffect *effect, gboolean threaded)
{
  const LfxProperty *tables[] = { effect->properties,
    effect->takes_mask ? mask_properties : NULL, common_properties,
    threaded ? thread_properties : NULL };
  GPtrArray *rows = g_ptr_array_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++) {
    for (const LfxProperty *row = tables[i]; row && row->name; row++)
      g_ptr_array_add (rows, (gpointer) row);
  }
  return rows;
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  LfxSettings *self = lfx_settings_of (object);

  if (self->owner == self)
    lfx_settings_set (self, spec, value);
  else
    g_object_set_property (G_OBJECT (self->owner->element), spec->name, value);
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  LfxSettings *self = lfx_settings_of (object);
  const LfxProperty *property = lfx_property_from_spec (spec);

  if (self->owner != self) {
    g_object_get_property (G_OBJECT (self->owner->element), spec->name, value);
    return;
  }
  g_mutex_lock (&self->lock);
  if (lfx_property_is_text (property))
    g_value_set_string (value, g_hash_table_lookup (self->texts, property));
  else if (property->kind == LFX_PROPERTY_READING)
    g_value_copy (gst_structure_get_value (self->readings, spec->name), value);
  else
    lfx_value_set_number (value, lfx_property_load (property, self->params));
  g_mutex_unlock (&self->lock);
}

void
lfx_settings_install (GObjectClass *klass, const LfxEffect *effect,
    gboolean threaded)
{
  g_autoptr (GPtrArray) rows = list_rows (effect, threaded);

  klass->set_property = set_property;
  klass->get_property = get_property;
  for (guint i = 0; i < rows->len; i++)
    g_object_class_install_property (klass, i + 1,
        lfx_property_new_spec (rows->pdata[i]));
}

void
lfx_settings_release_images (const LfxSettings *self, LfxParams *params)
{
  for (guint i = 0; i < self->images->len; i++) {
    const LfxProperty *property = self->images->pdata[i];

    g_clear_pointer (&LFX_FIELD (LfxImage *, params, property),
        lfx_image_unref);
  }
}

static void
free_settings (gpointer data)
{
  LfxSettings *self = data;

  lfx_settings_release_images (self, self->params);
  lfx_settings_release_images (self, self->snapshot);
  for (gint i = 0; i < LFX_N_CUES; i++)
    g_clear_pointer (&self->cues[i], lfx_cue_free);
  g_free (self->params);
  g_free (self->snapshot);
  gst_structure_free (self->readings);
  gst_structure_free (self->frame.readings);
  g_hash_table_unref (self->texts);
  g_hash_table_unref (self->errors);
  g_hash_table_unref (self->warnings);
  g_clear_pointer (&self->bindings, g_ptr_array_unref);
  g_ptr_array_unref (self->loaded);
  g_ptr_array_unref (self->images);
  g_mutex_clear (&self->lock);
  g_rec_mutex_clear (&self->change_lock);
  g_free (self);
}

LfxSettings *
lfx_settings_attach (GstElement *element, const LfxEffect *effect)
{
  g_autoptr (GPtrArray) rows = list_rows (effect, TRUE);
  LfxSettings *self = g_new0 (LfxSettings, 1);

  self->element = element;
  self->effect = effect;
  self->owner = self;
  g_mutex_init (&self->lock);
  g_rec_mutex_init (&self->change_lock);
  self->images = g_ptr_array_new ();
  self->loaded = g_ptr_array_new ();
  self->texts = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->errors =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_error_free);
  self->warnings = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->params = g_malloc0 (effect->params_size);
  self->snapshot = g_malloc0 (effect->params_size);
  self->readings = gst_structure_new_empty (effect->name);
  for (guint i = 0; i < rows->len; i++) {
    const LfxProperty *property = rows->pdata[i];

    if (property->kind == LFX_PROPERTY_READING)
      gst_structure_set (self->readings, property->name, G_TYPE_DOUBLE,
          property->initial, NULL);
    else if (lfx_property_is_image (property))
      g_ptr_array_add (self->images, rows->pdata[i]);
    else if (!lfx_property_is_text (property))
      lfx_property_store (property, self->params, property->initial);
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

void
lfx_settings_follow (LfxSettings *self, LfxSettings *owner)
{
  self->owner = owner ? owner : self;
}

gboolean
lfx_settings_start (LfxSettings *self)
{
  lfx_timeline_init (&self->timeline);
  return lfx_settings_settle (self);
}

void
lfx_settings_stop (LfxSettings *self)
{
  g_mutex_lock (&self->lock);
  self->running = self->streaming = FALSE;
  g_mutex_unlock (&self->lock);
  lfx_settings_release_images (self, self->snapshot);
  gst_clear_event (&self->mask_event);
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
