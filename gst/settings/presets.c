/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "settings/presets.h"

#include "core/debug.h"
#include "settings/preset-files.h"
#include "settings/settings.h"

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
  g_autoptr (GPtrArray) specs = lfx_look_list_properties (GST_ELEMENT (preset));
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
  GKeyFile *file = lfx_preset_files_find (files, name);
  g_autoptr (GError) error = NULL;

  GST_DEBUG_OBJECT (preset, "preset \"%s\" is %s", name,
      file ? "found" : "unknown");
  if (!file)
    return FALSE;

  g_autoptr (LfxLook) look = lfx_look_read (GST_ELEMENT (preset),
      effect_of (preset), file, name, &error);
  if (!look) {
    g_autofree gchar *subject = g_strdup_printf ("Preset \"%s\"", name);

    lfx_preset_warn (GST_ELEMENT (preset), subject, error);
    return FALSE;
  }
  lfx_settings_load (lfx_settings_of (preset), look);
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
  const LfxProperty *property = lfx_property_from_spec (
      g_object_class_find_property (G_OBJECT_GET_CLASS (preset), name));
  GValue value = G_VALUE_INIT;
  gchar *text;

  g_object_get_property (G_OBJECT (preset), name, &value);
  if (lfx_property_is_text (property))
    text = g_value_dup_string (&value);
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
  gboolean valid =
      lfx_is_preset_name (name) && g_utf8_validate (name, -1, NULL);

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
    if (!g_str_has_prefix (*key, LFX_PRESET_META) &&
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
    lfx_preset_file_set_text (file, name, *property, text ? text : "");
    g_free (text);
  }
  g_strfreev (properties);
  return end_edit (preset, file, TRUE);
}

static gboolean
rename_preset (GstPreset *preset, const gchar *old_name, const gchar *new_name)
{
  GKeyFile *file =
      lfx_is_preset_name (old_name) ? begin_edit (preset, new_name) : NULL;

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

  gchar *key = g_strconcat (LFX_PRESET_META, tag, NULL);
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
  g_autoptr (GPtrArray) files = read_files (preset);
  GKeyFile *file = lfx_preset_files_find (files, name);

  *value = NULL;
  if (!file)
    return FALSE;

  gchar *key = g_strconcat (LFX_PRESET_META, tag, NULL);
  *value = g_key_file_get_string (file, name, key, NULL);
  g_free (key);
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
