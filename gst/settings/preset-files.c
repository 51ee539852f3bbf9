/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "settings/preset-files.h"

#include "config.h"
#include "core/debug.h"

#define HEADER "_presets_"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

void
lfx_preset_warn (GstElement *element, const gchar *subject, const GError *error)
{
  g_autoptr (GstBus) bus = gst_element_get_bus (element);
  g_autofree gchar *raw = g_strconcat (subject, ": ", error->message, NULL);
  g_autofree gchar *text = g_utf8_make_valid (raw, -1);

  if (bus)
    GST_ELEMENT_WARNING (element, RESOURCE, SETTINGS, ("%s", text), (NULL));
  else
    g_message ("%s", text);
}

static LfxPresetFile *
new_file (gchar *path)
{
  LfxPresetFile *file = g_new (LfxPresetFile, 1);

  *file = (LfxPresetFile){ g_key_file_new (), path };
  return file;
}

void
lfx_preset_file_free (LfxPresetFile *file)
{
  g_key_file_unref (file->keys);
  g_free (file->path);
  g_free (file);
}

/* GKeyFile would take a file with only CR at its line ends for one line. */
static void
mend_line_ends (gchar *text)
{
  const gchar *first = text + strcspn (text, "\r\n");

  if (first[0] == '\r' && first[1] != '\n')
    g_strdelimit (text, "\r", '\n');
}

/* GKeyFile takes any bytes for a name. The file's other presets still load. */
static void
check_names (const LfxPresetFile *file, GstElement *element)
{
  g_auto (GStrv) names = g_key_file_get_groups (file->keys, NULL);
  g_autoptr (GError) error = NULL;

  for (gchar **name = names; *name && !error; name++) {
    if (!g_utf8_validate (*name, -1, NULL))
      (void) LFX_FAIL (&error,
          "the preset \"%s\" is left out, since its name is not UTF-8", *name);
  }
  if (error)
    lfx_preset_warn (element, file->path, error);
}

static LfxPresetFile *
read_from (const gchar *folder, GstElement *element, const LfxEffect *effect)
{
  LfxPresetFile *file = new_file (g_strconcat (folder, G_DIR_SEPARATOR_S "Gst",
      effect->type_name, ".prs", NULL));
  const gchar *path = file->path;
  g_autofree gchar *text = NULL;
  g_autoptr (GError) error = NULL;
  gsize size;

  GST_DEBUG_OBJECT (element, "looking for presets in %s", path);
  if (g_file_get_contents (path, &text, &size, &error)) {
    gsize skip =
        g_str_has_prefix (text, BYTE_ORDER_MARK) ? strlen (BYTE_ORDER_MARK) : 0;

    mend_line_ends (text);
    if (memchr (text, '\0', size))
      g_set_error (&error, G_KEY_FILE_ERROR, G_KEY_FILE_ERROR_UNKNOWN_ENCODING,
          "the file is not UTF-8 text");
    else
      g_key_file_load_from_data (file->keys, text + skip, size - skip,
          G_KEY_FILE_KEEP_COMMENTS | G_KEY_FILE_KEEP_TRANSLATIONS, &error);
  }
  if (error && !g_error_matches (error, G_FILE_ERROR, G_FILE_ERROR_NOENT)) {
    lfx_preset_warn (element, path, error);
    lfx_preset_file_free (file);
    return NULL;
  }
  check_names (file, element);
  return file;
}

static void
add_file (GPtrArray *files, LfxPresetFile *file)
{
  if (file)
    g_ptr_array_add (files, file);
}

GPtrArray *
lfx_preset_files_read (GstElement *element, const LfxEffect *effect)
{
  GPtrArray *files =
      g_ptr_array_new_with_free_func ((GDestroyNotify) lfx_preset_file_free);
  const gchar *search_path = g_getenv ("GST_PRESET_PATH");
  gchar **folders =
      g_strsplit (search_path ? search_path : "", G_SEARCHPATH_SEPARATOR_S, -1);

  add_file (files, lfx_preset_file_open (element, effect));
  if (gst_preset_get_app_dir ())
    add_file (files, read_from (gst_preset_get_app_dir (), element, effect));
  for (gchar **folder = folders; *folder; folder++)
    add_file (files, read_from (*folder, element, effect));
  g_strfreev (folders);
  add_file (files, read_from (LFX_SYSTEM_PRESET_FOLDER, element, effect));

  if (effect->presets) {
    LfxPresetFile *built_in = new_file (NULL);

    g_key_file_load_from_data (built_in->keys, effect->presets, -1,
        G_KEY_FILE_NONE, NULL);
    add_file (files, built_in);
  }
  return files;
}

static gint
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const gchar *const *) a, *(const gchar *const *) b);
}

/* In order of precedence, each once. */
static GPtrArray *
list_names (const GPtrArray *files)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < files->len; i++) {
    const LfxPresetFile *file = files->pdata[i];
    g_autofree gchar **groups = g_key_file_get_groups (file->keys, NULL);

    for (gchar **group = groups; *group; group++) {
      if (lfx_is_preset_name (*group) &&
          !g_hash_table_contains (seen, *group)) {
        g_hash_table_add (seen, *group);
        g_ptr_array_add (names, *group);
      } else {
        g_free (*group);
      }
    }
  }
  return names;
}

gchar **
lfx_preset_files_list (const GPtrArray *files)
{
  GPtrArray *names = list_names (files);

  g_ptr_array_sort (names, compare_names);
  g_ptr_array_add (names, NULL);
  return (gchar **) g_ptr_array_free (names, FALSE);
}

LfxPresetFile *
lfx_preset_files_find (const GPtrArray *files, const gchar *name)
{
  for (guint i = 0; i < files->len && lfx_is_preset_name (name); i++) {
    if (g_key_file_has_group (((LfxPresetFile *) files->pdata[i])->keys, name))
      return files->pdata[i];
  }
  return NULL;
}

static gchar *
fold (const gchar *name)
{
  g_autofree gchar *valid = g_utf8_make_valid (name, -1);
  g_autofree gchar *folded = g_utf8_casefold (g_strstrip (valid), -1);

  return g_utf8_normalize (folded, -1, G_NORMALIZE_DEFAULT);
}

gchar *
lfx_preset_files_match (const GPtrArray *files, const gchar *typed)
{
  if (lfx_preset_files_find (files, typed))
    return g_strdup (typed);

  g_autoptr (GPtrArray) names = list_names (files);
  g_autofree gchar *wanted = fold (typed);
  for (guint i = 0; i < names->len && *wanted; i++) {
    g_autofree gchar *folded = fold (names->pdata[i]);

    if (g_str_equal (folded, wanted))
      return g_strdup (names->pdata[i]);
  }
  return NULL;
}

/* People copy values from gst-launch lines, quotes and all. */
static gchar *
unquote (const gchar *text)
{
  gchar *copy = g_strstrip (g_strdup (text));
  gsize length = strlen (copy);

  if (length >= 2 && copy[0] == '"' && copy[length - 1] == '"') {
    memmove (copy, copy + 1, length - 2);
    copy[length - 2] = '\0';
  }
  return copy;
}

gchar *
lfx_preset_file_get_text (const LfxPresetFile *file, const gchar *name,
    const gchar *key, GError **error)
{
  g_autofree gchar *raw = g_key_file_get_value (file->keys, name, key, NULL);
  g_autofree gchar *line = g_strconcat (key, "=", raw, NULL);

  if (!g_utf8_validate (line, -1, NULL)) {
    g_autofree gchar *shown = g_utf8_make_valid (line, -1);
    g_autofree gchar *path = g_filename_display_name (file->path);

    (void) LFX_FAIL (error, "the line \"%s\" of %s is not UTF-8", shown, path);
    return NULL;
  }

  GError *unreadable = NULL;
  /* It returns both a string and an error for a bad escape. */
  g_autofree gchar *text =
      g_key_file_get_string (file->keys, name, key, &unreadable);
  if (!unreadable)
    return unquote (text);
  g_propagate_error (error, unreadable);
  return NULL;
}

void
lfx_preset_file_set_text (const LfxPresetFile *file, const gchar *name,
    const gchar *key, const gchar *text)
{
  g_autofree gchar *bare = unquote (text);
  g_autofree gchar *quoted = g_strconcat ("\"", text, "\"", NULL);

  /* Quotes keep the ends that reading would otherwise trim. */
  g_key_file_set_string (file->keys, name, key,
      g_str_equal (bare, text) ? text : quoted);
}

LfxPresetFile *
lfx_preset_file_open (GstElement *element, const LfxEffect *effect)
{
  g_autofree gchar *folder = g_build_filename (g_get_user_data_dir (),
      "gstreamer-1.0", "presets", NULL);

  return read_from (folder, element, effect);
}

gboolean
lfx_preset_file_save (GstElement *element, const LfxEffect *effect,
    const LfxPresetFile *file)
{
  g_autofree gchar *folder = g_path_get_dirname (file->path);
  g_autofree gchar *type_name = g_strconcat ("Gst", effect->type_name, NULL);
  g_autoptr (GError) error = NULL;

  g_key_file_set_string (file->keys, HEADER, "element-name", type_name);
  g_key_file_set_string (file->keys, HEADER, "version", VERSION);
  g_mkdir_with_parents (folder, 0755);
  if (!g_key_file_save_to_file (file->keys, file->path, &error))
    lfx_preset_warn (element, file->path, error);
  return !error;
}
