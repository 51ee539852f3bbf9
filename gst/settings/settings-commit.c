/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A text or a preset is set in three steps: it is loaded with no lock held,
 * committed between two frames, and reported on and freed with no lock held. */
#include "settings/settings-private.h"

#include "core/debug.h"

static GParamSpec *
find_spec (const LfxSettings *self, const gchar *name)
{
  return g_object_class_find_property (G_OBJECT_GET_CLASS (self->element),
      name);
}

static void
post_problem (LfxSettings *self, GstMessageType type,
    const LfxProperty *property, const GError *error)
{
  g_autofree gchar *folder = g_get_current_dir ();
  g_autofree gchar *name = g_filename_display_name (folder);
  const gboolean is_image = lfx_property_is_image (property);
  GString *debug =
      g_string_new (type == GST_MESSAGE_WARNING ? "The old value stays. " : "");

  if (is_image)
    g_string_append_printf (debug, "A relative path starts at %s.", name);
  gst_element_message_full (self->element, type, GST_RESOURCE_ERROR,
      is_image ? error->code : GST_RESOURCE_ERROR_SETTINGS,
      g_strdup_printf ("%s: %s", property->name, error->message),
      g_string_free (debug, FALSE), __FILE__, GST_FUNCTION, __LINE__);
}

/* Posts what committing has left in @pending. */
static void
report (LfxSettings *self, const LfxPendingValue *pending)
{
  if (pending->error)
    post_problem (self, GST_MESSAGE_WARNING, pending->property, pending->error);
  if (pending->warning)
    GST_ELEMENT_WARNING (self->element, RESOURCE, SETTINGS,
        ("%s", pending->warning), (NULL));
}

void
lfx_settings_begin_changes (LfxSettings *self)
{
  /* Handlers of notify then run with no lock held. */
  g_object_freeze_notify (G_OBJECT (self->element));
  g_rec_mutex_lock (&self->change_lock);

  /* Nothing tells when the application takes a binding off. */
  for (guint i = 0; i < self->bindings->len; i++) {
    LfxBinding *binding = self->bindings->pdata[i];

    if (gst_object_has_as_parent (GST_OBJECT (binding),
            GST_OBJECT (self->element)))
      continue;
    g_mutex_lock (&self->values.lock);
    lfx_animation_freeze (binding->animation, &self->values);
    g_mutex_unlock (&self->values.lock);
  }
}

void
lfx_settings_end_changes (LfxSettings *self)
{
  g_rec_mutex_unlock (&self->change_lock);
  g_object_thaw_notify (G_OBJECT (self->element));
}

/* Removes all earlier keyframes, and makes bindings of @tracks, if any. */
static void
replace_keyframes (LfxSettings *self, GPtrArray *tracks)
{
  LfxAnimation **of_preset = &self->animations[LFX_PRESET_KEYFRAMES];

  if (*of_preset)
    lfx_animation_freeze (*of_preset, &self->values);
  g_clear_pointer (of_preset, lfx_animation_free);

  for (guint i = 0; i < self->bindings->len; i++) {
    LfxBinding *binding = self->bindings->pdata[i];

    lfx_animation_freeze (binding->animation, &self->values);
    if (gst_object_has_as_parent (GST_OBJECT (binding),
            GST_OBJECT (self->element)))
      gst_object_remove_control_binding (GST_OBJECT (self->element),
          &binding->parent);
  }
  g_ptr_array_set_size (self->bindings, 0);
  while (tracks && tracks->len > 0)
    g_ptr_array_add (self->bindings,
        lfx_binding_add (&self->values, g_ptr_array_steal_index (tracks, 0)));
  self->has_warned_of_keyframes = FALSE;
  g_atomic_int_inc (&self->n_loads);
}

static void
replace_text (gchar **text, gchar **with)
{
  g_free (*text);
  *text = g_steal_pointer (with);
}

static void
commit_text (LfxSettings *self, LfxPendingValue *pending)
{
  const LfxProperty *property = pending->property;
  LfxSlot *slot = lfx_settings_slot (self, property);

  if (pending->error && self->is_running)
    return;

  replace_text (&slot->text, &pending->text);
  g_clear_error (&slot->error);
  slot->error = g_steal_pointer (&pending->error);
  if (!slot->error && property->kind == LFX_PROPERTY_KEYFRAMES)
    replace_keyframes (self, pending->tracks);
  if (!slot->error && lfx_property_is_image (property)) {
    LfxImage *old = LFX_FIELD (LfxImage *, self->values.current, property);

    LFX_FIELD (LfxImage *, self->values.current, property) = pending->image;
    pending->image = old;
  }
}

/* Needs the lock of the values, and for a text lfx_settings_begin_changes. */
static void
commit (LfxSettings *self, LfxPendingValue *pending)
{
  const LfxProperty *property = pending->property;

  if (!self->is_running)
    replace_text (&lfx_settings_slot (self, property)->warning,
        &pending->warning);
  if (lfx_property_is_text (property)) {
    commit_text (self, pending);
    return;
  }
  lfx_property_store (property, self->values.stored, pending->number);
  lfx_property_store (property, self->values.current, pending->number);
  if (self->animations[LFX_PRESET_KEYFRAMES])
    lfx_animation_release (self->animations[LFX_PRESET_KEYFRAMES],
        pending->spec);
  for (guint i = 0; i < self->bindings->len; i++) {
    LfxBinding *binding = self->bindings->pdata[i];

    binding->is_overridden |= binding->track->spec == pending->spec;
  }
}

/* Adds to @preset the defaults of what only the last one set. */
static void
add_resets (LfxSettings *self, LfxPresetValues *preset)
{
  for (LfxSlot *slot = self->slots; slot->property; slot++) {
    const gchar *name = slot->property->name;
    const gboolean was_from_preset = slot->is_from_preset;

    slot->is_from_preset = lfx_preset_values_find (preset, name) != NULL;
    if (was_from_preset)
      lfx_preset_values_fill_in (preset, find_spec (self, name));
  }
}

/* @old were the last preset's animations, and had come to the values @shown. */
static void
start_animation (LfxSettings *self, LfxAnimation *animation,
    LfxAnimation *const old[], gconstpointer shown)
{
  animation->follows_seeks = !self->is_streaming;
  for (gint i = 0; i < LFX_N_PRESET_ANIMATIONS && self->is_streaming; i++) {
    if (old[i] && lfx_animation_turn_back (animation, old[i], shown))
      GST_DEBUG_OBJECT (self->element, "turning a transition back");
  }
  lfx_animation_play (animation, 0, &self->values);
}

static void
commit_preset (LfxSettings *self, LfxPresetValues *preset)
{
  g_autofree gpointer shown =
      g_memdup2 (self->values.current, self->effect->params_size);
  LfxAnimation *old[LFX_N_PRESET_ANIMATIONS];

  for (gint i = 0; i < LFX_N_PRESET_ANIMATIONS; i++) {
    old[i] = g_steal_pointer (&self->animations[i]);
    if (old[i])
      lfx_animation_withdraw (old[i], &self->values);
  }
  g_atomic_int_inc (&self->n_loads);
  add_resets (self, preset);
  for (guint i = 0; i < preset->values->len; i++) {
    LfxPendingValue *pending = preset->values->pdata[i];

    commit (self, pending);
    g_object_notify_by_pspec (G_OBJECT (self->element), pending->spec);
  }

  self->animations[LFX_PRESET_KEYFRAMES] = g_steal_pointer (&preset->keyframes);
  self->animations[LFX_PRESET_TRANSITION] = g_steal_pointer (&preset->on_top);
  for (gint i = 0; i < LFX_N_PRESET_ANIMATIONS; i++) {
    if (self->animations[i])
      start_animation (self, self->animations[i], old, shown);
  }
  for (gint i = 0; i < LFX_N_PRESET_ANIMATIONS; i++)
    g_clear_pointer (&old[i], lfx_animation_free);
}

/* Sets @pending, and with it @preset if it is of the preset property. */
static void
set_text (LfxSettings *self, LfxPendingValue *pending, LfxPresetValues *preset)
{
  lfx_pending_value_load (pending, self->element);
  for (guint i = 0; preset && i < preset->values->len; i++)
    lfx_pending_value_load (preset->values->pdata[i], self->element);
  if (preset)
    pending->warning = g_steal_pointer (&preset->warning);

  lfx_settings_begin_changes (self);
  g_mutex_lock (&self->values.lock);
  commit (self, pending);
  if (preset)
    commit_preset (self, preset);
  g_mutex_unlock (&self->values.lock);
  lfx_settings_end_changes (self);

  report (self, pending);
  for (guint i = 0; preset && i < preset->values->len; i++)
    report (self, preset->values->pdata[i]);
}

void
lfx_settings_load (LfxSettings *self, LfxPresetValues *preset)
{
  GParamSpec *spec = find_spec (self, "preset");
  g_autoptr (LfxPendingValue) no_list =
      lfx_pending_value_new (spec, g_param_spec_get_default_value (spec));

  set_text (self, no_list, preset);
  g_object_notify_by_pspec (G_OBJECT (self->element), spec);
}

static void
set_list (LfxSettings *self, LfxPendingValue *list)
{
  /* GES writes back every property that it has read, when it splits a clip or
   * opens a project. That must not undo what GstPreset has loaded. */
  g_mutex_lock (&self->values.lock);
  gboolean stays_unset =
      !list->text && !lfx_settings_slot (self, list->property)->text;
  g_mutex_unlock (&self->values.lock);
  if (stays_unset)
    return;

  g_autoptr (LfxPresetValues) preset =
      lfx_preset_values_read_list (self->element, self->effect, list->text,
          &list->error);
  set_text (self, list, preset);
}

static void
set_number (LfxSettings *self, GParamSpec *spec, gdouble number)
{
  LfxPendingValue pending = { spec, lfx_property_from_spec (spec), number };

  pending.warning = lfx_property_check_alpha (pending.property, number, NULL);
  /* A controller may well fade a colour out. */
  g_autoptr (GstControlBinding) binding = pending.warning
      ? gst_object_get_control_binding (GST_OBJECT (self->element), spec->name)
      : NULL;
  if (binding)
    g_clear_pointer (&pending.warning, g_free);

  g_mutex_lock (&self->values.lock);
  commit (self, &pending);
  g_mutex_unlock (&self->values.lock);
  report (self, &pending);
  g_free (pending.warning);
}

void
lfx_settings_set (LfxSettings *self, GParamSpec *spec, const GValue *value)
{
  if (!G_VALUE_HOLDS_STRING (value)) {
    set_number (self, spec, lfx_value_get_number (value));
    return;
  }

  g_autoptr (LfxPendingValue) pending = lfx_pending_value_new (spec, value);
  if (pending->property->kind == LFX_PROPERTY_PRESET)
    set_list (self, pending);
  else
    set_text (self, pending, NULL);
}

/* Sets again what has failed, since a file may have come after it was named.
 * Returns the first slot that still has an error, or NULL. */
static const LfxSlot *
retry_deferred_errors (LfxSettings *self)
{
  for (const LfxSlot *slot = self->slots; slot->property; slot++) {
    if (!slot->error)
      continue;

    g_auto (GValue) text = G_VALUE_INIT;
    GST_DEBUG_OBJECT (self->element, "trying %s again", slot->property->name);
    g_value_set_string (g_value_init (&text, G_TYPE_STRING), slot->text);
    lfx_settings_set (self, find_spec (self, slot->property->name), &text);
    /* A preset that now loads may bring new errors. */
    return slot->error ? slot : retry_deferred_errors (self);
  }
  return NULL;
}

gboolean
lfx_settings_start (LfxSettings *self)
{
  lfx_settings_begin_changes (self);
  const LfxSlot *failed = retry_deferred_errors (self);
  g_autoptr (GError) error = failed ? g_error_copy (failed->error) : NULL;
  g_mutex_lock (&self->values.lock);
  self->is_running = !failed;
  g_mutex_unlock (&self->values.lock);
  lfx_settings_end_changes (self);

  if (failed)
    post_problem (self, GST_MESSAGE_ERROR, failed->property, error);
  /* Nothing else touches the warnings while it runs. */
  for (LfxSlot *slot = self->slots; slot->property && !failed; slot++) {
    report (self, &(LfxPendingValue){ .warning = slot->warning });
    g_clear_pointer (&slot->warning, g_free);
  }
  return !failed;
}

void
lfx_settings_stop (LfxSettings *self)
{
  g_mutex_lock (&self->values.lock);
  self->is_running = self->is_streaming = FALSE;
  g_mutex_unlock (&self->values.lock);
}
