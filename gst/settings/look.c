/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "settings/look.h"

#include "core/debug.h"
#include "settings/preset-files.h"

#define TRANSITION_KEY LFX_PRESET_META "transition"
#define MAX_NAMES_IN_A_MESSAGE 40

static gboolean
belongs_in_presets (GParamSpec *spec)
{
  return spec && lfx_property_from_spec (spec) &&
      !(lfx_property_from_spec (spec)->flags & LFX_NOT_IN_PRESETS);
}

GPtrArray *
lfx_look_list_properties (GstElement *element)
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

static LfxLook *
new_look (void)
{
  LfxLook *look = g_new0 (LfxLook, 1);

  look->changes =
      g_ptr_array_new_with_free_func ((GDestroyNotify) lfx_change_free);
  return look;
}

void
lfx_look_free (LfxLook *look)
{
  g_ptr_array_unref (look->changes);
  g_clear_pointer (&look->tracks, g_array_unref);
  g_free (look);
}

LfxChange *
lfx_look_find (const LfxLook *look, const gchar *name)
{
  for (guint i = 0; i < look->changes->len; i++) {
    if (g_str_equal (((LfxChange *) look->changes->pdata[i])->spec->name, name))
      return look->changes->pdata[i];
  }
  return NULL;
}

/* Takes @change, which wins over an earlier one. */
static void
put (LfxLook *look, LfxChange *change)
{
  gboolean last = change->property->kind == LFX_PROPERTY_KEYFRAMES;

  g_ptr_array_remove (look->changes, lfx_look_find (look, change->spec->name));
  g_ptr_array_insert (look->changes, last ? -1 : 0, change);
}

void
lfx_look_fill_in (LfxLook *look, GParamSpec *spec)
{
  if (!lfx_look_find (look, spec->name))
    put (look, lfx_change_new (spec, g_param_spec_get_default_value (spec)));
}

/* What keyframes animate is part of the preset too, and is undone with it. */
static void
put_animated (LfxLook *look, const GArray *tracks, LfxTransition end)
{
  for (guint i = 0; tracks && i < tracks->len; i++) {
    const LfxTrack *track = &g_array_index (tracks, LfxTrack, i);

    if (lfx_look_find (look, track->spec->name))
      continue;
    lfx_look_fill_in (look, track->spec);
    lfx_look_find (look, track->spec->name)->number =
        lfx_transition_look_key (end, track)->value;
  }
}

static GArray *
tracks_of (const LfxLook *look)
{
  const LfxChange *keyframes = lfx_look_find (look, "keyframes");

  return keyframes ? keyframes->tracks : NULL;
}

/* One that an earlier release saved stands for the defaults of what it lacks.
 */
static void
complete_if_saved (LfxLook *look, GstElement *element, const LfxEffect *effect)
{
  if (!effect->first_saved)
    return;

  g_auto (GStrv) names = g_strsplit (effect->first_saved, " ", -1);
  for (gchar **name = names; *name; name++) {
    if (!lfx_look_find (look, *name))
      return;
  }

  g_autoptr (GPtrArray) specs = lfx_look_list_properties (element);
  GST_DEBUG_OBJECT (element, "a whole look, with %u of %u properties",
      look->changes->len, specs->len);
  for (guint i = 0; i < specs->len; i++)
    lfx_look_fill_in (look, specs->pdata[i]);
}

static gboolean
read_key (LfxLook *look, GstElement *element, GKeyFile *file, const gchar *name,
    const gchar *key, GError **error)
{
  g_autofree gchar *text = lfx_preset_file_get_text (file, name, key, error);
  GParamSpec *spec =
      g_object_class_find_property (G_OBJECT_GET_CLASS (element), key);

  if (!text)
    return FALSE;
  if (!belongs_in_presets (spec))
    return LFX_FAIL (error, "a preset has no property \"%s\"", key);

  LfxChange *change = lfx_change_parse (element, spec, text, error);
  if (change)
    put (look, change);
  return change != NULL;
}

static LfxLook *
read_values (GstElement *element, const LfxEffect *effect, GKeyFile *file,
    const gchar *name, GError **error)
{
  LfxLook *look = new_look ();
  g_auto (GStrv) keys = g_key_file_get_keys (file, name, NULL, NULL);
  g_autofree gchar *transition =
      lfx_preset_file_get_text (file, name, TRANSITION_KEY, NULL);

  for (gchar **key = keys; *key; key++) {
    if (!g_str_has_prefix (*key, LFX_PRESET_META) &&
        !read_key (look, element, file, name, *key, error)) {
      lfx_look_free (look);
      return NULL;
    }
  }
  complete_if_saved (look, element, effect);
  if (transition && tracks_of (look)) {
    if (g_ascii_strcasecmp (transition, "in") == 0)
      look->transition = LFX_TRANSITION_IN;
    if (g_ascii_strcasecmp (transition, "out") == 0)
      look->transition = LFX_TRANSITION_OUT;
  }
  return look;
}

LfxLook *
lfx_look_read (GstElement *element, const LfxEffect *effect, GKeyFile *file,
    const gchar *name, GError **error)
{
  LfxLook *look = read_values (element, effect, file, name, error);

  if (look)
    put_animated (look, tracks_of (look), LFX_NO_TRANSITION);
  return look;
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

static LfxLook *
read_named (GstElement *element, const LfxEffect *effect,
    const GPtrArray *files, const gchar *typed, GError **error)
{
  g_autofree gchar *name = lfx_preset_files_match (files, typed);

  if (!name) {
    refuse_name (files, typed, error);
    return NULL;
  }
  GST_DEBUG_OBJECT (element, "\"%s\" is the preset \"%s\"", typed, name);

  LfxLook *look = read_values (element, effect,
      lfx_preset_files_find (files, name), name, error);
  if (!look)
    g_prefix_error (error, "in \"%s\": ", name);
  return look;
}

/* Empties @next into @look. Only at the head of a list does a transition bring
 * a look of its own. */
static void
merge (LfxLook *look, LfxLook *next, gboolean is_first)
{
  if (next->transition != LFX_NO_TRANSITION) {
    g_clear_pointer (&look->tracks, g_array_unref);
    look->tracks = g_array_ref (tracks_of (next));
    look->transition = next->transition;
    if (!is_first)
      return;
    g_ptr_array_remove (next->changes, lfx_look_find (next, "keyframes"));
    put_animated (next, look->tracks, look->transition);
  }
  while (next->changes->len > 0)
    put (look, g_ptr_array_steal_index (next->changes, 0));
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

LfxLook *
lfx_look_read_list (GstElement *element, const LfxEffect *effect,
    const gchar *list, GError **error)
{
  g_autoptr (GPtrArray) files = lfx_preset_files_read (element, effect);
  g_autoptr (GPtrArray) names = split_list (files, list);
  LfxLook *look = new_look ();

  for (guint i = 0; i < names->len; i++) {
    LfxLook *next = read_named (element, effect, files, names->pdata[i], error);

    if (!next || names->len == 1) {
      lfx_look_free (look);
      look = next;
      break;
    }
    merge (look, next, i == 0);
    lfx_look_free (next);
  }
  if (look)
    put_animated (look, tracks_of (look), LFX_NO_TRANSITION);
  return look;
}
