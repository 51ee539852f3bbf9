/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Every change goes in three steps: it is loaded with no lock held, committed
 * between two frames, and then reported on and freed with no lock held. */
#include "settings/settings-private.h"

#include "core/debug.h"
#include "settings/animation.h"

#define SWAP(a, b)          \
  G_STMT_START              \
  {                         \
    gpointer swapped = (a); \
    (a) = (b);              \
    (b) = swapped;          \
  }                         \
  G_STMT_END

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

static void
post_warning (LfxSettings *self, const gchar *text)
{
  GST_ELEMENT_WARNING (self->element, RESOURCE, SETTINGS, ("%s", text), (NULL));
}

/* Posts what committing has left in @change. */
static void
report (LfxSettings *self, const LfxChange *change)
{
  if (change->error)
    post_problem (self, GST_MESSAGE_WARNING, change->property, change->error);
  if (change->warning)
    post_warning (self, change->warning);
}

static void
keep (GHashTable *table, const LfxProperty *property, gpointer value)
{
  if (value)
    g_hash_table_insert (table, (gpointer) property, value);
  else
    g_hash_table_remove (table, property);
}

/* Leaves the old image or bindings in @change. Until the start there may be no
 * bus, so the settings keep its problems. Text needs
 * lfx_settings_begin_changes.
 */
static void
commit (LfxSettings *self, LfxChange *change)
{
  const LfxProperty *property = change->property;
  const gboolean is_valid = !change->error;

  g_mutex_lock (&self->lock);
  if (!lfx_property_is_text (property)) {
    lfx_property_store (property, self->params, change->number);
    for (gint i = 0; i < LFX_N_CUES; i++) {
      if (self->cues[i])
        lfx_cue_override (self->cues[i], change->spec, change->number);
    }
  } else if (is_valid || !self->running) {
    keep (self->texts, property, g_steal_pointer (&change->text));
    keep (self->errors, property, g_steal_pointer (&change->error));
  }
  if (!self->running)
    keep (self->warnings, property, g_steal_pointer (&change->warning));
  if (is_valid && lfx_property_is_image (property))
    SWAP (LFX_FIELD (LfxImage *, self->params, property), change->image);
  if (is_valid && property->kind == LFX_PROPERTY_KEYFRAMES)
    g_clear_pointer (&self->cues[LFX_CUE_KEYFRAMES], lfx_cue_free);
  g_mutex_unlock (&self->lock);

  if (is_valid && property->kind == LFX_PROPERTY_KEYFRAMES) {
    lfx_animation_replace (GST_OBJECT (self->element), self->bindings,
        change->bindings);
    SWAP (self->bindings, change->bindings);
  }
}

/* The cues of the last preset, and the values that they had come to. */
typedef struct {
  LfxCue *cues[LFX_N_CUES];
  LfxParams *shown;
} Interrupted;

static Interrupted
stop_cues (LfxSettings *self)
{
  Interrupted old;

  g_mutex_lock (&self->lock);
  old.shown = g_memdup2 (self->params, self->effect->params_size);
  for (gint i = 0; i < LFX_N_CUES; i++) {
    old.cues[i] = g_steal_pointer (&self->cues[i]);
    if (old.cues[i])
      lfx_cue_restore (old.cues[i], self->params, G_OBJECT (self->element));
  }
  g_mutex_unlock (&self->lock);
  return old;
}

static void
start_cues (LfxSettings *self, LfxLook *look, const Interrupted *old)
{
  LfxChange *keyframes = lfx_look_find (look, "keyframes");

  g_mutex_lock (&self->lock);
  if (keyframes && keyframes->tracks)
    self->cues[LFX_CUE_KEYFRAMES] = lfx_cue_new (g_steal_pointer (
                                                     &keyframes->tracks),
        look->tracks ? LFX_NO_TRANSITION : look->transition, !self->streaming);
  if (look->tracks) {
    self->cues[LFX_CUE_TRANSITION] =
        lfx_cue_new (g_steal_pointer (&look->tracks), look->transition,
            !self->streaming);
    lfx_cue_fit (self->cues[LFX_CUE_TRANSITION], self->params);
  }

  for (gint i = 0; i < LFX_N_CUES; i++) {
    for (gint j = 0; j < LFX_N_CUES && self->cues[i]; j++) {
      if (old->cues[j] && self->streaming &&
          lfx_cue_turn_back (self->cues[i], old->cues[j], old->shown,
              self->params))
        GST_DEBUG_OBJECT (self->element, "turning a transition back");
    }
    if (self->cues[i])
      lfx_cue_apply (self->cues[i], self->params, G_OBJECT (self->element));
  }
  g_mutex_unlock (&self->lock);
}

/* Adds to @look the defaults of what only the last preset set. */
static void
add_resets (LfxSettings *self, LfxLook *look)
{
  g_autoptr (GPtrArray) last = self->loaded;

  self->loaded = g_ptr_array_new ();
  for (guint i = 0; i < look->changes->len; i++)
    g_ptr_array_add (self->loaded,
        ((LfxChange *) look->changes->pdata[i])->spec);
  for (guint i = 0; i < last->len; i++)
    lfx_look_fill_in (look, last->pdata[i]);
}

/* @list is the new value of the preset property. If that is what loads @look,
 * its keyframes are @cued, and not bound in stream time. */
static void
load_look (LfxSettings *self, LfxLook *look, LfxChange *list, gboolean cued)
{
  for (guint i = 0; i < look->changes->len; i++) {
    lfx_change_load (look->changes->pdata[i], self->element);
    if (!cued)
      lfx_change_bind (look->changes->pdata[i], self->element);
  }

  lfx_settings_begin_changes (self);
  Interrupted old = stop_cues (self);
  add_resets (self, look);
  for (guint i = 0; i < look->changes->len; i++) {
    LfxChange *change = look->changes->pdata[i];

    commit (self, change);
    g_object_notify_by_pspec (G_OBJECT (self->element), change->spec);
  }
  commit (self, list);
  if (cued)
    start_cues (self, look, &old);
  lfx_settings_end_changes (self);

  GST_DEBUG_OBJECT (self->element, "loaded or reset %u properties",
      look->changes->len);
  for (guint i = 0; i < look->changes->len; i++)
    report (self, look->changes->pdata[i]);
  for (gint i = 0; i < LFX_N_CUES; i++)
    g_clear_pointer (&old.cues[i], lfx_cue_free);
  g_free (old.shown);
}

void
lfx_settings_load (LfxSettings *self, LfxLook *look)
{
  GParamSpec *spec = find_spec (self, "preset");
  g_autoptr (LfxChange) no_list =
      lfx_change_new (spec, g_param_spec_get_default_value (spec));

  load_look (self, look, no_list, FALSE);
  g_object_notify_by_pspec (G_OBJECT (self->element), spec);
}

static gboolean
load_list (LfxSettings *self, LfxChange *list)
{
  /* GES writes back every property that it has read, when it splits a clip or
   * opens a project. That must not undo what GstPreset has loaded. */
  g_mutex_lock (&self->lock);
  gboolean stays_unset =
      !list->text && !g_hash_table_contains (self->texts, list->property);
  g_mutex_unlock (&self->lock);
  if (stays_unset)
    return TRUE;

  g_autoptr (LfxLook) look = lfx_look_read_list (self->element, self->effect,
      list->text, &list->error);

  if (look)
    load_look (self, look, list, TRUE);
  return look != NULL;
}

/* A controller may well fade a colour out. */
static gchar *
check_alpha (LfxSettings *self, const LfxChange *change)
{
  g_autofree gchar *warning =
      lfx_property_check_alpha (change->property, change->number, NULL);
  g_autoptr (GstControlBinding) binding = warning
      ? gst_object_get_control_binding (GST_OBJECT (self->element),
            change->spec->name)
      : NULL;

  return binding ? NULL : g_steal_pointer (&warning);
}

void
lfx_settings_set (LfxSettings *self, GParamSpec *spec, const GValue *value)
{
  g_autoptr (LfxChange) change = lfx_change_new (spec, value);

  if (!lfx_property_is_text (change->property)) {
    change->warning = check_alpha (self, change);
    commit (self, change);
  } else if (change->property->kind != LFX_PROPERTY_PRESET ||
      !load_list (self, change)) {
    lfx_change_load (change, self->element);
    lfx_change_bind (change, self->element);
    lfx_settings_begin_changes (self);
    commit (self, change);
    lfx_settings_end_changes (self);
  }
  report (self, change);
}

/* Tries again, since a file may have come after it was named. */
static gboolean
retry (LfxSettings *self, const LfxProperty *property)
{
  g_auto (GValue) value = G_VALUE_INIT;

  GST_DEBUG_OBJECT (self->element, "trying %s again", property->name);
  g_object_get_property (G_OBJECT (self->element), property->name, &value);
  lfx_settings_set (self, find_spec (self, property->name), &value);

  g_mutex_lock (&self->lock);
  const GError *kept = g_hash_table_lookup (self->errors, property);
  g_autoptr (GError) error = kept ? g_error_copy (kept) : NULL;
  g_mutex_unlock (&self->lock);
  if (error)
    post_problem (self, GST_MESSAGE_ERROR, property, error);
  return !error;
}

gboolean
lfx_settings_settle (LfxSettings *self)
{
  GHashTableIter iter;
  gpointer property, warning;

  g_mutex_lock (&self->lock);
  for (;;) {
    g_hash_table_iter_init (&iter, self->errors);
    if (!g_hash_table_iter_next (&iter, &property, NULL))
      break;
    g_mutex_unlock (&self->lock);
    if (!retry (self, property))
      return FALSE;
    g_mutex_lock (&self->lock);
  }
  self->running = TRUE;
  g_autoptr (GHashTable) warnings = self->warnings;
  self->warnings = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_mutex_unlock (&self->lock);

  g_hash_table_iter_init (&iter, warnings);
  while (g_hash_table_iter_next (&iter, NULL, &warning))
    post_warning (self, warning);
  return TRUE;
}
