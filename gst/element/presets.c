/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "element/presets.h"

#include "core/keyframes.h"
#include "element/preset-files.h"
#include "element/settings.h"

#define LOADED_QUARK g_quark_from_static_string ("lightfx-loaded-preset")
#define META_PREFIX "_meta/"

static const LfxEffect *
effect_of (GstPreset *preset)
{
  return lfx_settings_effect (lfx_settings_of (preset));
}

static gboolean
is_preset_name (const gchar *name)
{
  return name[0] != '\0' && name[0] != '_';
}

/* The file that holds preset @name, or NULL. */
static GKeyFile *
find_preset (GstPreset *preset, const gchar *name)
{
  GPtrArray *files =
      lfx_preset_files_read (GST_ELEMENT (preset), effect_of (preset));
  GKeyFile *found = NULL;

  for (guint i = 0; i < files->len && !found && is_preset_name (name); i++) {
    if (g_key_file_has_group (files->pdata[i], name))
      found = g_key_file_ref (files->pdata[i]);
  }
  g_ptr_array_unref (files);
  return found;
}

static gint
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const gchar *const *) a, *(const gchar *const *) b);
}

static gchar **
finish_names (GPtrArray *names)
{
  g_ptr_array_sort (names, compare_names);
  g_ptr_array_add (names, NULL);
  return (gchar **) g_ptr_array_free (names, FALSE);
}

static gchar **
get_preset_names (GstPreset *preset)
{
  GPtrArray *files =
      lfx_preset_files_read (GST_ELEMENT (preset), effect_of (preset));
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; i < files->len; i++) {
    gchar **groups = g_key_file_get_groups (files->pdata[i], NULL);

    for (gchar **group = groups; *group; group++) {
      if (is_preset_name (*group) &&
          !g_ptr_array_find_with_equal_func (names, *group, g_str_equal, NULL))
        g_ptr_array_add (names, g_strdup (*group));
    }
    g_strfreev (groups);
  }
  g_ptr_array_unref (files);
  return finish_names (names);
}

/* The look, which is all that the twins have in common. */
static gboolean
belongs_in_presets (GParamSpec *spec)
{
  return spec && lfx_property_from_spec (spec) &&
      !(lfx_property_from_spec (spec)->flags & LFX_NOT_IN_PRESETS);
}

static gchar **
get_property_names (GstPreset *preset)
{
  GParamSpec **specs =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (preset), NULL);
  GPtrArray *names = g_ptr_array_new ();

  for (GParamSpec **spec = specs; *spec; spec++) {
    if (belongs_in_presets (*spec))
      g_ptr_array_add (names, g_strdup ((*spec)->name));
  }
  g_free (specs);
  return finish_names (names);
}

static GParamSpec *
find_spec (GstPreset *preset, const gchar *name)
{
  return g_object_class_find_property (G_OBJECT_GET_CLASS (preset), name);
}

/* What keyframes animate is part of the preset too, and is undone with it. */
static gboolean
add_animated (GstPreset *preset, GstStructure *values, const gchar *keyframes,
    GError **error)
{
  GArray *tracks =
      lfx_keyframes_parse (G_OBJECT_GET_CLASS (preset), keyframes, error);

  for (guint i = 0; tracks && i < tracks->len; i++) {
    const LfxTrack *track = &g_array_index (tracks, LfxTrack, i);
    GValue value = G_VALUE_INIT;

    if (gst_structure_has_field (values, track->spec->name))
      continue;
    g_value_init (&value, track->spec->value_type);
    lfx_value_set_number (&value, g_array_index (track->keys, LfxKey, 0).value);
    gst_structure_take_value (values, track->spec->name, &value);
  }
  if (tracks)
    g_array_unref (tracks);
  return tracks != NULL;
}

static gboolean
read_value (GstPreset *preset, GstStructure *values, const gchar *key,
    const gchar *text, GError **error)
{
  GParamSpec *spec = find_spec (preset, key);
  GValue value = G_VALUE_INIT;
  gdouble number;

  if (!belongs_in_presets (spec)) {
    g_set_error (error, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_SETTINGS,
        "a preset has no property \"%s\"", key);
    return FALSE;
  }

  const LfxProperty *property = lfx_property_from_spec (spec);
  if (lfx_property_is_text (property)) {
    gst_structure_set (values, spec->name, G_TYPE_STRING, *text ? text : NULL,
        NULL);
    return property->kind != LFX_PROPERTY_KEYFRAMES ||
        add_animated (preset, values, text, error);
  }
  if (!lfx_property_parse (spec, text, &number, error))
    return FALSE;
  g_value_init (&value, spec->value_type);
  lfx_value_set_number (&value, number);
  gst_structure_take_value (values, spec->name, &value);
  return TRUE;
}

/* People copy values from gst-launch lines, quotes and all. */
static gchar *
unquote (gchar *text)
{
  gsize length = strlen (g_strstrip (text));

  if (length < 2 || text[0] != '"' || text[length - 1] != '"')
    return text;
  text[length - 1] = '\0';
  return text + 1;
}

static GstStructure *
read_preset (GstPreset *preset, GKeyFile *file, const gchar *name,
    GError **error)
{
  GstStructure *values = gst_structure_new_empty ("preset");
  gchar **keys = g_key_file_get_keys (file, name, NULL, NULL);

  for (gchar **key = keys; values && *key; key++) {
    if (g_str_has_prefix (*key, META_PREFIX))
      continue;

    GError *unreadable = NULL;
    gchar *text = g_key_file_get_string (file, name, *key, &unreadable);
    if (unreadable)
      g_propagate_error (error, unreadable);
    if (unreadable || !read_value (preset, values, *key, unquote (text), error))
      g_clear_pointer (&values, gst_structure_free);
    g_free (text);
  }
  g_strfreev (keys);
  return values;
}

/* Sets @values, and puts back to its default what only the last preset set. */
static void
apply_preset (GstPreset *preset, GstStructure *values)
{
  GObject *object = G_OBJECT (preset);

  lfx_settings_begin_changes (lfx_settings_of (preset));
  const GstStructure *last = g_object_get_qdata (object, LOADED_QUARK);
  for (gint i = 0; last && i < gst_structure_n_fields (last); i++) {
    const gchar *name = gst_structure_nth_field_name (last, i);

    if (!gst_structure_has_field (values, name))
      g_object_set_property (object, name,
          g_param_spec_get_default_value (find_spec (preset, name)));
  }
  for (gint i = 0; i < gst_structure_n_fields (values); i++) {
    const gchar *name = gst_structure_nth_field_name (values, i);

    if (!g_str_equal (name, "keyframes"))
      g_object_set_property (object, name,
          gst_structure_get_value (values, name));
  }
  /* Last, so that no plain value covers an animated one. */
  if (gst_structure_has_field (values, "keyframes"))
    g_object_set_property (object, "keyframes",
        gst_structure_get_value (values, "keyframes"));
  g_object_set_qdata_full (object, LOADED_QUARK, values,
      (GDestroyNotify) gst_structure_free);
  lfx_settings_end_changes (lfx_settings_of (preset));
}

static gboolean
load_preset (GstPreset *preset, const gchar *name)
{
  GKeyFile *file = find_preset (preset, name);
  GError *error = NULL;

  if (!file)
    return FALSE;

  GstStructure *values = read_preset (preset, file, name, &error);
  g_key_file_unref (file);
  if (!values) {
    gchar *subject = g_strdup_printf ("Preset \"%s\"", name);
    lfx_preset_warn (GST_ELEMENT (preset), subject, error);
    g_error_free (error);
    g_free (subject);
    return FALSE;
  }
  apply_preset (preset, values);
  return TRUE;
}

/* Quotes keep the ends that reading would otherwise trim. */
static gchar *
write_text (const gchar *text)
{
  gchar *copy = g_strdup (text ? text : "");

  if (!text || g_str_equal (unquote (copy), text))
    return copy;
  g_free (copy);
  return g_strconcat ("\"", text, "\"", NULL);
}

/* 0.1 stays 0.1, where GStreamer would write 0.10000000000000001. */
static gchar *
write_double (gdouble number)
{
  gchar text[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_formatd (text, sizeof text, "%.15g", number);
  if (g_ascii_strtod (text, NULL) != number)
    g_ascii_dtostr (text, sizeof text, number);
  return g_strdup (text);
}

static gchar *
write_value (GstPreset *preset, const gchar *name)
{
  const LfxProperty *property =
      lfx_property_from_spec (find_spec (preset, name));
  GValue value = G_VALUE_INIT;
  gchar *text;

  g_object_get_property (G_OBJECT (preset), name, &value);
  if (lfx_property_is_text (property))
    text = write_text (g_value_get_string (&value));
  else if (property->kind == LFX_PROPERTY_COLOR)
    text = g_strdup_printf ("0x%08x", g_value_get_uint (&value));
  else if (property->kind == LFX_PROPERTY_DOUBLE)
    text = write_double (g_value_get_double (&value));
  else
    text = gst_value_serialize (&value);
  g_value_unset (&value);
  return text;
}

/* The user's file, if @name is one that a key file can hold. */
static GKeyFile *
begin_edit (GstPreset *preset, const gchar *name)
{
  gboolean valid = is_preset_name (name) && g_utf8_validate (name, -1, NULL);

  for (const gchar *c = name; *c; c++)
    valid &= *c != '[' && *c != ']' && !g_ascii_iscntrl (*c);
  return valid ? lfx_preset_file_open (GST_ELEMENT (preset), effect_of (preset))
               : NULL;
}

static gboolean
end_edit (GstPreset *preset, GKeyFile *file, gboolean changed)
{
  gboolean saved = changed &&
      lfx_preset_file_save (GST_ELEMENT (preset), effect_of (preset), file);

  g_key_file_unref (file);
  return saved;
}

/* One left by a typing mistake would keep the saved preset from loading. */
static void
remove_unknown_keys (GKeyFile *file, const gchar *name, gchar **properties)
{
  gchar **keys = g_key_file_get_keys (file, name, NULL, NULL);

  for (gchar **key = keys; key && *key; key++) {
    if (!g_str_has_prefix (*key, META_PREFIX) &&
        !g_strv_contains ((const gchar *const *) properties, *key))
      g_key_file_remove_key (file, name, *key, NULL);
  }
  g_strfreev (keys);
}

static gboolean
save_preset (GstPreset *preset, const gchar *name)
{
  GKeyFile *file = begin_edit (preset, name);

  if (!file)
    return FALSE;

  gchar **properties = get_property_names (preset);
  remove_unknown_keys (file, name, properties);
  for (gchar **property = properties; *property; property++) {
    gchar *text = write_value (preset, *property);
    g_key_file_set_string (file, name, *property, text);
    g_free (text);
  }
  g_strfreev (properties);
  return end_edit (preset, file, TRUE);
}

static gboolean
rename_preset (GstPreset *preset, const gchar *old_name, const gchar *new_name)
{
  GKeyFile *file =
      is_preset_name (old_name) ? begin_edit (preset, new_name) : NULL;

  if (!file)
    return FALSE;

  gchar **keys = g_key_file_get_keys (file, old_name, NULL, NULL);
  gboolean found = keys != NULL;
  if (found && !g_str_equal (old_name, new_name)) {
    g_key_file_remove_group (file, new_name, NULL);
    for (gchar **key = keys; *key; key++) {
      gchar *value = g_key_file_get_value (file, old_name, *key, NULL);
      g_key_file_set_value (file, new_name, *key, value);
      g_free (value);
    }
    g_key_file_remove_group (file, old_name, NULL);
  }
  g_strfreev (keys);
  return end_edit (preset, file, found);
}

static gboolean
delete_preset (GstPreset *preset, const gchar *name)
{
  GKeyFile *file = begin_edit (preset, name);

  return file &&
      end_edit (preset, file, g_key_file_remove_group (file, name, NULL));
}

static gboolean
set_meta (GstPreset *preset, const gchar *name, const gchar *tag,
    const gchar *value)
{
  GKeyFile *file = begin_edit (preset, name);

  if (!file)
    return FALSE;

  gchar *key = g_strconcat (META_PREFIX, tag, NULL);
  gboolean found = g_key_file_has_group (file, name);
  if (value && *value)
    g_key_file_set_string (file, name, key, value);
  else
    g_key_file_remove_key (file, name, key, NULL);
  g_free (key);
  return end_edit (preset, file, found);
}

static gboolean
get_meta (GstPreset *preset, const gchar *name, const gchar *tag, gchar **value)
{
  GKeyFile *file = find_preset (preset, name);

  *value = NULL;
  if (!file)
    return FALSE;

  gchar *key = g_strconcat (META_PREFIX, tag, NULL);
  *value = g_key_file_get_string (file, name, key, NULL);
  g_free (key);
  g_key_file_unref (file);
  return TRUE;
}

static void
init_interface (gpointer interface, gpointer data)
{
  GstPresetInterface *preset = interface;

  preset->get_preset_names = get_preset_names;
  preset->get_property_names = get_property_names;
  preset->load_preset = load_preset;
  preset->save_preset = save_preset;
  preset->rename_preset = rename_preset;
  preset->delete_preset = delete_preset;
  preset->set_meta = set_meta;
  preset->get_meta = get_meta;
}

void
lfx_presets_implement (GType element_type)
{
  const GInterfaceInfo info = { init_interface };

  g_type_add_interface_static (element_type, GST_TYPE_PRESET, &info);
}
