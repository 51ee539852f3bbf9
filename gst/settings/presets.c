/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* GStreamer's own GstPreset keeps a file for each type, so twins could not
 * share one; it has no place for presets that are compiled in; and it corrupts
 * strings that hold a space, as keyframes do. */
#include "settings/settings.h"

#include "core/debug.h"
#include "settings/preset-files.h"

static const LfxEffect *
effect_of (GstPreset *preset)
{
  return lfx_settings_effect (lfx_settings_of (preset));
}

static GPtrArray *
read_files (GstPreset *preset)
{
  return lfx_preset_files_read (GST_ELEMENT (preset), effect_of (preset));
}

static gchar **
get_preset_names (GstPreset *preset)
{
  g_autoptr (GPtrArray) files = read_files (preset);

  return lfx_preset_files_list (files);
}

static gint
compare_specs (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(GParamSpec *const *) a)->name,
      (*(GParamSpec *const *) b)->name);
}

static gchar **
get_property_names (GstPreset *preset)
{
  g_autoptr (GPtrArray) specs =
      lfx_preset_list_properties (GST_ELEMENT (preset));
  gchar **names = g_new0 (gchar *, specs->len + 1);

  g_ptr_array_sort (specs, compare_specs);
  for (guint i = 0; i < specs->len; i++)
    names[i] = g_strdup (((GParamSpec *) specs->pdata[i])->name);
  return names;
}

static gboolean
load_preset (GstPreset *preset, const gchar *name)
{
  g_autoptr (GPtrArray) files = read_files (preset);
  LfxPresetFile *file = lfx_preset_files_find (files, name);
  g_autoptr (GError) error = NULL;

  GST_DEBUG_OBJECT (preset, "preset \"%s\" is %s", name,
      file ? "found" : "unknown");
  if (!file)
    return FALSE;

  g_autoptr (LfxPresetValues) values =
      lfx_preset_values_read (GST_ELEMENT (preset), effect_of (preset), file,
          name, &error);
  if (!values) {
    g_autofree gchar *subject = g_strdup_printf ("Preset \"%s\"", name);

    lfx_preset_warn (GST_ELEMENT (preset), subject, error);
    return FALSE;
  }
  lfx_settings_load (lfx_settings_of (preset), values);
  return TRUE;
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
  GParamSpec *spec =
      g_object_class_find_property (G_OBJECT_GET_CLASS (preset), name);
  const LfxProperty *property = lfx_property_from_spec (spec);
  g_auto (GValue) value = G_VALUE_INIT;

  lfx_settings_get_stored (lfx_settings_of (preset), spec,
      g_value_init (&value, spec->value_type));
  if (lfx_property_is_text (property))
    return g_value_dup_string (&value);
  if (property->kind == LFX_PROPERTY_COLOR)
    return g_strdup_printf ("0x%08x", g_value_get_uint (&value));
  if (property->kind == LFX_PROPERTY_DOUBLE)
    return write_double (g_value_get_double (&value));
  return gst_value_serialize (&value);
}

/* The user's file, if @name is one that a key file can hold. */
static LfxPresetFile *
begin_edit (GstPreset *preset, const gchar *name)
{
  gboolean valid = lfx_is_preset_name (name);

  for (const gchar *c = name; *c; c++)
    valid &= *c != '[' && *c != ']' && !g_ascii_iscntrl (*c);
  return valid ? lfx_preset_file_open (GST_ELEMENT (preset), effect_of (preset))
               : NULL;
}

static gboolean
end_edit (GstPreset *preset, const LfxPresetFile *file)
{
  return lfx_preset_file_save (GST_ELEMENT (preset), effect_of (preset), file);
}

static gboolean
save_preset (GstPreset *preset, const gchar *name)
{
  g_autoptr (LfxPresetFile) file = begin_edit (preset, name);

  if (!file)
    return FALSE;

  gchar **properties = get_property_names (preset);
  g_auto (GStrv) keys = g_key_file_get_keys (file->keys, name, NULL, NULL);
  /* A key left by a typing mistake would keep the preset from loading. */
  for (gchar **key = keys; key && *key; key++) {
    if (!g_str_has_prefix (*key, LFX_PRESET_META) &&
        !g_strv_contains ((const gchar *const *) properties, *key))
      g_key_file_remove_key (file->keys, name, *key, NULL);
  }
  for (gchar **property = properties; *property; property++) {
    g_autofree gchar *text = write_value (preset, *property);

    lfx_preset_file_set_text (file, name, *property, text ? text : "");
  }
  g_strfreev (properties);
  return end_edit (preset, file);
}

static gboolean
rename_preset (GstPreset *preset, const gchar *old_name, const gchar *new_name)
{
  g_autoptr (LfxPresetFile) file =
      lfx_is_preset_name (old_name) ? begin_edit (preset, new_name) : NULL;
  g_auto (GStrv) keys =
      file ? g_key_file_get_keys (file->keys, old_name, NULL, NULL) : NULL;

  if (keys && !g_str_equal (old_name, new_name)) {
    g_key_file_remove_group (file->keys, new_name, NULL);
    for (gchar **key = keys; *key; key++) {
      g_autofree gchar *value =
          g_key_file_get_value (file->keys, old_name, *key, NULL);

      g_key_file_set_value (file->keys, new_name, *key, value);
    }
    g_key_file_remove_group (file->keys, old_name, NULL);
  }
  return keys && end_edit (preset, file);
}

static gboolean
delete_preset (GstPreset *preset, const gchar *name)
{
  g_autoptr (LfxPresetFile) file = begin_edit (preset, name);

  return file && g_key_file_remove_group (file->keys, name, NULL) &&
      end_edit (preset, file);
}

static gboolean
set_meta (GstPreset *preset, const gchar *name, const gchar *tag,
    const gchar *value)
{
  g_autoptr (LfxPresetFile) file = begin_edit (preset, name);
  g_autofree gchar *key = g_strconcat (LFX_PRESET_META, tag, NULL);

  if (!file || !g_key_file_has_group (file->keys, name))
    return FALSE;
  if (value && *value)
    g_key_file_set_string (file->keys, name, key, value);
  else
    g_key_file_remove_key (file->keys, name, key, NULL);
  return end_edit (preset, file);
}

static gboolean
get_meta (GstPreset *preset, const gchar *name, const gchar *tag, gchar **value)
{
  g_autoptr (GPtrArray) files = read_files (preset);
  const LfxPresetFile *file = lfx_preset_files_find (files, name);
  g_autofree gchar *key = g_strconcat (LFX_PRESET_META, tag, NULL);

  *value = file ? g_key_file_get_string (file->keys, name, key, NULL) : NULL;
  return file != NULL;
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
