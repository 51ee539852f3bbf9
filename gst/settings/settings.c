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

/* The property @name of the owner, with a number taken from @params. */
static void
read_value (LfxSettings *owner, const gchar *name, gconstpointer params,
    GValue *value)
{
  const LfxSlot *slot = owner->slots;

  while (!g_str_equal (slot->property->name, name))
    slot++;
  g_mutex_lock (&owner->values.lock);
  if (lfx_property_is_text (slot->property))
    g_value_set_string (value, slot->text);
  else if (slot->property->kind == LFX_PROPERTY_READING)
    g_value_copy (gst_structure_get_value (owner->readings, name), value);
  else
    lfx_value_set_number (value, lfx_property_load (slot->property, params));
  g_mutex_unlock (&owner->values.lock);
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  LfxSettings *owner = lfx_settings_of (object)->owner;

  read_value (owner, spec->name, owner->values.current, value);
}

void
lfx_settings_get_stored (LfxSettings *self, GParamSpec *spec, GValue *value)
{
  LfxSettings *owner = self->owner;
  gconstpointer params = owner->values.stored;

  lfx_settings_begin_changes (owner);
  /* A transition keeps its look stored, for the next preset to return to. */
  for (gint i = 0; i < LFX_N_PRESET_ANIMATIONS; i++) {
    const LfxAnimation *animation = owner->animations[i];

    if (animation && animation->transition != LFX_NO_TRANSITION &&
        animation->has_ended && lfx_tracks_find (animation->tracks, spec))
      params = owner->values.current;
  }
  read_value (owner, spec->name, params, value);
  lfx_settings_end_changes (owner);
}

void
lfx_settings_install (GObjectClass *klass, const LfxEffect *effect,
    gboolean threaded)
{
  g_autoptr (GPtrArray) rows = list_rows (effect, threaded);

  lfx_binding_register (klass);
  klass->set_property = set_property;
  klass->get_property = get_property;
  for (guint i = 0; i < rows->len; i++)
    g_object_class_install_property (klass, i + 1,
        lfx_property_new_spec (rows->pdata[i]));
}

void
lfx_settings_release_images (const LfxSettings *self, LfxParams *params)
{
  for (const LfxSlot *slot = self->slots; slot->property; slot++) {
    if (lfx_property_is_image (slot->property))
      g_clear_pointer (&LFX_FIELD (LfxImage *, params, slot->property),
          lfx_image_unref);
  }
}

static void
free_settings (gpointer data)
{
  LfxSettings *self = data;

  lfx_settings_release_images (self, self->values.current);
  for (LfxSlot *slot = self->slots; slot->property; slot++) {
    g_free (slot->text);
    g_clear_error (&slot->error);
    g_free (slot->warning);
  }
  for (gint i = 0; i < LFX_N_PRESET_ANIMATIONS; i++)
    g_clear_pointer (&self->animations[i], lfx_animation_free);
  g_ptr_array_unref (self->bindings);
  gst_structure_free (self->readings);
  g_free (self->slots);
  g_free (self->values.stored);
  g_free (self->values.current);
  g_mutex_clear (&self->values.lock);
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
  g_rec_mutex_init (&self->change_lock);
  self->bindings = g_ptr_array_new_with_free_func (gst_object_unref);
  self->values.object = G_OBJECT (element);
  g_mutex_init (&self->values.lock);
  self->values.stored = g_malloc0 (effect->params_size);
  self->slots = g_new0 (LfxSlot, rows->len + 1);
  self->readings = gst_structure_new_empty (effect->name);
  for (guint i = 0; i < rows->len; i++) {
    const LfxProperty *property = self->slots[i].property = rows->pdata[i];

    if (property->kind == LFX_PROPERTY_READING)
      gst_structure_set (self->readings, property->name, G_TYPE_DOUBLE,
          property->initial, NULL);
    else if (!lfx_property_is_text (property))
      lfx_property_store (property, self->values.stored, property->initial);
  }
  self->values.current = g_memdup2 (self->values.stored, effect->params_size);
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

GstElement *
lfx_settings_owner (const LfxSettings *self)
{
  return self->owner->element;
}

/* A warning about the first track that moves a property to no effect, or NULL.
 */
static gchar *
find_idle_track (LfxSettings *self, GstClockTime time)
{
  for (guint i = 0; self->effect->why_ignored && i < self->bindings->len; i++) {
    const LfxBinding *binding = self->bindings->pdata[i];
    const LfxTrack *track = binding->track;
    const gboolean is_at_work = binding->animation->clock == time &&
        time >= lfx_track_key (track, 0)->time &&
        (!binding->animation->has_ended || track->keys->len == 1);
    const gchar *cause = is_at_work
        ? self->effect->why_ignored (self->values.current, track->spec->name)
        : NULL;

    if (cause)
      return g_strdup_printf ("keyframes: the keys of %s do nothing, since %s",
          track->spec->name, cause);
  }
  return NULL;
}

void
lfx_settings_take_snapshot (LfxSettings *settings, const LfxTick *tick,
    LfxParams *snapshot)
{
  LfxSettings *self = settings->owner;

  lfx_settings_release_images (self, snapshot);
  lfx_settings_begin_changes (self);
  g_mutex_lock (&self->values.lock);
  self->is_streaming = TRUE;
  for (gint i = 0; i < LFX_N_PRESET_ANIMATIONS; i++) {
    if (self->animations[i])
      lfx_animation_advance (self->animations[i], tick, &self->values);
  }
  g_mutex_unlock (&self->values.lock);

  /* Bindings come last, and so win. */
  gst_object_sync_values (GST_OBJECT (self->element), tick->time);

  g_mutex_lock (&self->values.lock);
  memcpy (snapshot, self->values.current, self->effect->params_size);
  for (const LfxSlot *slot = self->slots; slot->property; slot++) {
    if (lfx_property_is_image (slot->property))
      lfx_image_ref (LFX_FIELD (LfxImage *, snapshot, slot->property));
  }
  g_autofree gchar *warning =
      self->has_warned_of_keyframes ? NULL : find_idle_track (self, tick->time);
  self->has_warned_of_keyframes |= warning != NULL;
  g_mutex_unlock (&self->values.lock);
  lfx_settings_end_changes (self);

  if (warning)
    GST_ELEMENT_WARNING (self->element, RESOURCE, SETTINGS, ("%s", warning),
        (NULL));
}

GstStructure *
lfx_settings_new_readings (const LfxSettings *self)
{
  return gst_structure_copy (self->readings);
}

void
lfx_settings_set_readings (LfxSettings *self, const GstStructure *readings)
{
  GstStructure *copy = gst_structure_copy (readings);

  g_mutex_lock (&self->owner->values.lock);
  gst_structure_free (self->owner->readings);
  self->owner->readings = copy;
  g_mutex_unlock (&self->owner->values.lock);
}
