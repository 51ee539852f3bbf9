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
  GstBus *bus = gst_element_get_bus (element);

  if (bus) {
    GST_ELEMENT_WARNING (element, RESOURCE, SETTINGS,
        ("%s: %s", subject, error->message), (NULL));
    gst_object_unref (bus);
  } else {
    g_message ("%s: %s", subject, error->message);
  }
}

static gchar *
user_folder (void)
{
  return g_build_filename (g_get_user_data_dir (), "gstreamer-1.0", "presets",
      NULL);
}

static gchar *
path_in (const gchar *folder, const LfxEffect *effect)
{
  return g_strconcat (folder, G_DIR_SEPARATOR_S "Gst", effect->type_name,
      ".prs", NULL);
}

/* GKeyFile would take a file with only CR at its line ends for one line. */
static void
mend_line_ends (gchar *text)
{
  const gchar *first = text + strcspn (text, "\r\n");

  if (first[0] == '\r' && first[1] != '\n')
    g_strdelimit (text, "\r", '\n');
}

static GKeyFile *
read_from (const gchar *folder, GstElement *element, const LfxEffect *effect)
{
  GKeyFile *file = g_key_file_new ();
  gchar *path = path_in (folder, effect), *text = NULL;
  GError *error = NULL;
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
      g_key_file_load_from_data (file, text + skip, size - skip,
          G_KEY_FILE_KEEP_COMMENTS | G_KEY_FILE_KEEP_TRANSLATIONS, &error);
  }
  if (error && !g_error_matches (error, G_FILE_ERROR, G_FILE_ERROR_NOENT)) {
    lfx_preset_warn (element, path, error);
    g_clear_pointer (&file, g_key_file_unref);
  }
  g_clear_error (&error);
  g_free (text);
  g_free (path);
  return file;
}

static void
add_file (GPtrArray *files, GKeyFile *file)
{
  if (file)
    g_ptr_array_add (files, file);
}

GPtrArray *
lfx_preset_files_read (GstElement *element, const LfxEffect *effect)
{
  GPtrArray *files =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_key_file_unref);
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
    GKeyFile *built_in = g_key_file_new ();
    g_key_file_load_from_data (built_in, effect->presets, -1, G_KEY_FILE_NONE,
        NULL);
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
    g_autofree gchar **groups = g_key_file_get_groups (files->pdata[i], NULL);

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

GKeyFile *
lfx_preset_files_find (const GPtrArray *files, const gchar *name)
{
  for (guint i = 0; i < files->len && lfx_is_preset_name (name); i++) {
    if (g_key_file_has_group (files->pdata[i], name))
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
lfx_preset_file_get_text (GKeyFile *file, const gchar *name, const gchar *key,
    GError **error)
{
  GError *unreadable = NULL;
  /* It returns both a string and an error for a bad escape. */
  g_autofree gchar *text = g_key_file_get_string (file, name, key, &unreadable);

  if (!unreadable)
    return unquote (text);
  g_propagate_error (error, unreadable);
  return NULL;
}

void
lfx_preset_file_set_text (GKeyFile *file, const gchar *name, const gchar *key,
    const gchar *text)
{
  g_autofree gchar *bare = unquote (text);
  g_autofree gchar *quoted = g_strconcat ("\"", text, "\"", NULL);

  /* Quotes keep the ends that reading would otherwise trim. */
  g_key_file_set_string (file, name, key,
      g_str_equal (bare, text) ? text : quoted);
}

GKeyFile *
lfx_preset_file_open (GstElement *element, const LfxEffect *effect)
{
  gchar *folder = user_folder ();
  GKeyFile *file = read_from (folder, element, effect);

  g_free (folder);
  return file;
}

gboolean
lfx_preset_file_save (GstElement *element, const LfxEffect *effect,
    GKeyFile *file)
{
  gchar *folder = user_folder (), *path = path_in (folder, effect);
  gchar *type_name = g_strconcat ("Gst", effect->type_name, NULL);
  GError *error = NULL;

  g_key_file_set_string (file, HEADER, "element-name", type_name);
  g_key_file_set_string (file, HEADER, "version", VERSION);
  g_mkdir_with_parents (folder, 0755);

  gboolean saved = g_key_file_save_to_file (file, path, &error);
  if (!saved)
    lfx_preset_warn (element, path, error);
  g_clear_error (&error);
  g_free (type_name);
  g_free (path);
  g_free (folder);
  return saved;
}
