/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "settings/preset-values.h"

#include "core/debug.h"

#define TRANSITION_KEY LFX_PRESET_META "transition"
#define MAX_NAMES_IN_A_MESSAGE 40

static gboolean
belongs_in_presets (GParamSpec *spec)
{
  return spec && lfx_property_from_spec (spec) &&
      !(lfx_property_from_spec (spec)->flags & LFX_NOT_IN_PRESETS);
}

GPtrArray *
lfx_preset_list_properties (GstElement *element)
{
  g_autofree GParamSpec **specs =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (element), NULL);
  GPtrArray *found = g_ptr_array_new ();

  for (GParamSpec **spec = specs; *spec; spec++) {
    if (belongs_in_presets (*spec))
      g_ptr_array_add (found, *spec);
  }
  return found;
}

static LfxPresetValues *
new_values (void)
{
  LfxPresetValues *preset = g_new0 (LfxPresetValues, 1);

  preset->values =
      g_ptr_array_new_with_free_func ((GDestroyNotify) lfx_pending_value_free);
  return preset;
}

void
lfx_preset_values_free (LfxPresetValues *preset)
{
  g_ptr_array_unref (preset->values);
  g_clear_pointer (&preset->keyframes, lfx_animation_free);
  g_clear_pointer (&preset->on_top, lfx_animation_free);
  g_free (preset->warning);
  g_free (preset);
}

LfxPendingValue *
lfx_preset_values_find (const LfxPresetValues *preset, const gchar *name)
{
  for (guint i = 0; i < preset->values->len; i++) {
    if (g_str_equal (((LfxPendingValue *) preset->values->pdata[i])->spec->name,
            name))
      return preset->values->pdata[i];
  }
  return NULL;
}

/* Takes @pending, which wins over an earlier one. */
static void
put (LfxPresetValues *preset, LfxPendingValue *pending)
{
  g_ptr_array_remove (preset->values,
      lfx_preset_values_find (preset, pending->spec->name));
  g_ptr_array_add (preset->values, pending);
}

void
lfx_preset_values_fill_in (LfxPresetValues *preset, GParamSpec *spec)
{
  if (!lfx_preset_values_find (preset, spec->name))
    put (preset,
        lfx_pending_value_new (spec, g_param_spec_get_default_value (spec)));
}

/* What keyframes animate is part of the preset too, and is undone with it. */
static void
put_animated (LfxPresetValues *preset, const GPtrArray *tracks,
    LfxTransition transition, gboolean keys_win)
{
  for (guint i = 0; tracks && i < tracks->len; i++) {
    const LfxTrack *track = tracks->pdata[i];

    if (!keys_win && lfx_preset_values_find (preset, track->spec->name))
      continue;
    lfx_preset_values_fill_in (preset, track->spec);
    lfx_preset_values_find (preset, track->spec->name)->number =
        lfx_track_key (track, lfx_transition_look_key (transition, track))
            ->value;
  }
}

static GPtrArray *
tracks_of (const LfxPresetValues *preset)
{
  const LfxPendingValue *keyframes =
      lfx_preset_values_find (preset, "keyframes");

  return keyframes ? keyframes->tracks : NULL;
}

/* Makes an animation of the keyframes, so that they get no bindings. */
static LfxAnimation *
take_animation (LfxPresetValues *preset)
{
  LfxPendingValue *keyframes = lfx_preset_values_find (preset, "keyframes");
  GPtrArray *tracks = keyframes->tracks;

  keyframes->tracks = lfx_tracks_new ();
  return lfx_animation_new (tracks, preset->transition);
}

/* One that an earlier release saved stands for the defaults of what it lacks.
 */
static void
complete_if_saved (LfxPresetValues *preset, GstElement *element,
    const LfxEffect *effect)
{
  if (!effect->first_saved)
    return;

  g_auto (GStrv) names = g_strsplit (effect->first_saved, " ", -1);
  for (gchar **name = names; *name; name++) {
    if (!lfx_preset_values_find (preset, *name))
      return;
  }

  g_autoptr (GPtrArray) specs = lfx_preset_list_properties (element);
  GST_DEBUG_OBJECT (element, "a whole look, with %u of %u properties",
      preset->values->len, specs->len);
  for (guint i = 0; i < specs->len; i++)
    lfx_preset_values_fill_in (preset, specs->pdata[i]);
}

static gboolean
read_key (LfxPresetValues *preset, GstElement *element,
    const LfxPresetFile *file, const gchar *name, const gchar *key,
    GError **error)
{
  g_autofree gchar *text = lfx_preset_file_get_text (file, name, key, error);
  GParamSpec *spec =
      g_object_class_find_property (G_OBJECT_GET_CLASS (element), key);

  if (!text)
    return FALSE;
  if (!belongs_in_presets (spec))
    return LFX_FAIL (error, "a preset has no property \"%s\"", key);

  LfxPendingValue *pending =
      lfx_pending_value_parse (element, spec, text, error);
  if (pending)
    put (preset, pending);
  return pending != NULL;
}

/* A mistake here is only a warning, since the rest of the preset is sound. */
static void
read_transition (LfxPresetValues *preset, const LfxPresetFile *file,
    const gchar *name)
{
  if (!g_key_file_has_key (file->keys, name, TRANSITION_KEY, NULL))
    return;

  g_autoptr (GError) error = NULL;
  g_autofree gchar *text =
      lfx_preset_file_get_text (file, name, TRANSITION_KEY, &error);
  const gboolean is_in = text && g_ascii_strcasecmp (text, "in") == 0;

  if (text && *text) {
    if (!is_in && g_ascii_strcasecmp (text, "out") != 0)
      (void) LFX_FAIL (&error, TRANSITION_KEY " takes in or out, not \"%s\"",
          text);
    else if (!tracks_of (preset))
      (void) LFX_FAIL (&error, "\"" TRANSITION_KEY "=%s\" needs keyframes",
          text);
    else
      preset->transition = is_in ? LFX_TRANSITION_IN : LFX_TRANSITION_OUT;
  }
  if (error)
    preset->warning = g_strdup_printf ("Preset \"%s\" is no transition: %s",
        name, error->message);
}

static LfxPresetValues *
read_values (GstElement *element, const LfxEffect *effect,
    const LfxPresetFile *file, const gchar *name, GError **error)
{
  LfxPresetValues *preset = new_values ();
  g_auto (GStrv) keys = g_key_file_get_keys (file->keys, name, NULL, NULL);

  for (gchar **key = keys; *key; key++) {
    if (!g_str_has_prefix (*key, LFX_PRESET_META) &&
        !read_key (preset, element, file, name, *key, error)) {
      lfx_preset_values_free (preset);
      return NULL;
    }
  }
  complete_if_saved (preset, element, effect);
  read_transition (preset, file, name);
  return preset;
}

LfxPresetValues *
lfx_preset_values_read (GstElement *element, const LfxEffect *effect,
    const LfxPresetFile *file, const gchar *name, GError **error)
{
  LfxPresetValues *preset = read_values (element, effect, file, name, error);

  if (preset)
    put_animated (preset, tracks_of (preset), LFX_NO_TRANSITION, FALSE);
  return preset;
}

static void
refuse_name (const GPtrArray *files, const gchar *name, GError **error)
{
  g_auto (GStrv) names = lfx_preset_files_list (files);
  g_autoptr (GString) known = g_string_new (NULL);
  const guint n = g_strv_length (names);

  for (guint i = 0; i < MIN (n, MAX_NAMES_IN_A_MESSAGE); i++)
    g_string_append_printf (known, "%s%s", i > 0 ? ", " : "", names[i]);
  if (n > MAX_NAMES_IN_A_MESSAGE)
    g_string_append_printf (known, " and %u more", n - MAX_NAMES_IN_A_MESSAGE);
  (void) LFX_FAIL (error, "there is no preset \"%s\"; there are %s", name,
      n > 0 ? known->str : "none");
}

static LfxPresetValues *
read_named (GstElement *element, const LfxEffect *effect,
    const GPtrArray *files, const gchar *typed, GError **error)
{
  g_autofree gchar *name = lfx_preset_files_match (files, typed);

  if (!name) {
    refuse_name (files, typed, error);
    return NULL;
  }
  GST_DEBUG_OBJECT (element, "\"%s\" is the preset \"%s\"", typed, name);

  LfxPresetValues *preset = read_values (element, effect,
      lfx_preset_files_find (files, name), name, error);
  if (!preset)
    g_prefix_error (error, "in \"%s\": ", name);
  return preset;
}

/* Empties @next into @preset. Only at the head of a list does a transition
 * bring a look of its own. */
static void
merge (LfxPresetValues *preset, LfxPresetValues *next, gboolean is_first)
{
  if (!preset->warning)
    preset->warning = g_steal_pointer (&next->warning);
  if (next->transition != LFX_NO_TRANSITION) {
    g_clear_pointer (&preset->on_top, lfx_animation_free);
    preset->on_top = take_animation (next);
    if (!is_first)
      return;
    g_ptr_array_remove (next->values,
        lfx_preset_values_find (next, "keyframes"));
    put_animated (next, preset->on_top->tracks, next->transition, FALSE);
  }
  while (next->values->len > 0)
    put (preset, g_ptr_array_steal_index (next->values, 0));
}

/* The names in @list, unless it is one that has a comma in it. */
static GPtrArray *
split_list (const GPtrArray *files, const gchar *list)
{
  g_autofree gchar *valid = g_utf8_make_valid (list ? list : "", -1);
  g_autofree gchar *whole = lfx_preset_files_match (files, valid);
  g_auto (GStrv) parts = g_strsplit (valid, ",", -1);
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  for (gchar **part = parts; *part && !whole; part++) {
    if (*g_strstrip (*part))
      g_ptr_array_add (names, g_strdup (*part));
  }
  if (whole)
    g_ptr_array_add (names, g_steal_pointer (&whole));
  return names;
}

LfxPresetValues *
lfx_preset_values_read_list (GstElement *element, const LfxEffect *effect,
    const gchar *list, GError **error)
{
  g_autoptr (GPtrArray) files = lfx_preset_files_read (element, effect);
  g_autoptr (GPtrArray) names = split_list (files, list);
  LfxPresetValues *preset = new_values ();

  for (guint i = 0; i < names->len; i++) {
    LfxPresetValues *next =
        read_named (element, effect, files, names->pdata[i], error);

    if (!next || names->len == 1) {
      lfx_preset_values_free (preset);
      preset = next;
      break;
    }
    merge (preset, next, i == 0);
    lfx_preset_values_free (next);
  }
  if (preset && tracks_of (preset)) {
    /* The look of a transition that stands alone is in its keys. */
    put_animated (preset, tracks_of (preset), preset->transition,
        preset->transition != LFX_NO_TRANSITION);
    preset->keyframes = take_animation (preset);
  }
  return preset;
}
