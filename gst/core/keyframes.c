#include "core/keyframes.h"

#include <math.h>

#define SPACE " \t\r\n"
#define MAX_SECONDS 1e9

#define FAIL(error, ...)                                              \
  (g_set_error (error, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_SETTINGS, \
       __VA_ARGS__),                                                  \
      FALSE)

static gboolean
parse_key (LfxTrack *track, const gchar *word, GError **error)
{
  const gchar *name = track->spec->name;
  gchar *end;
  gdouble seconds = g_ascii_strtod (word, &end);
  LfxKey key;

  if (end == word || *end != ':')
    return FAIL (error,
        "\"%s\" in the keys of %s is not seconds:value, such as 1.5:0", word,
        name);
  if (!(seconds >= 0 && seconds <= MAX_SECONDS))
    return FAIL (error,
        "the time of \"%s\" in the keys of %s is not from 0 to %.0f seconds",
        word, name, MAX_SECONDS);

  key.time = llround (seconds * GST_SECOND);
  if (track->keys->len > 0 &&
      key.time <=
          g_array_index (track->keys, LfxKey, track->keys->len - 1).time)
    return FAIL (error,
        "\"%s\" in the keys of %s is out of order: times must rise", word,
        name);

  if (!lfx_property_parse (track->spec, end + 1, &key.value, error)) {
    g_prefix_error (error, "in \"%s\": ", word);
    return FALSE;
  }
  g_array_append_val (track->keys, key);
  return TRUE;
}

static gboolean
begin_track (GObjectClass *klass, GArray *tracks, const gchar *name,
    GError **error)
{
  GParamSpec *spec = g_object_class_find_property (klass, name);

  if (!spec)
    return FAIL (error, "there is no property \"%s\"", name);
  if (!lfx_property_from_spec (spec) || !(spec->flags & GST_PARAM_CONTROLLABLE))
    return FAIL (error, "\"%s\" cannot be animated", name);
  for (guint i = 0; i < tracks->len; i++) {
    if (g_array_index (tracks, LfxTrack, i).spec == spec)
      return FAIL (error, "\"%s\" is given twice", name);
  }

  LfxTrack track = { spec, g_array_new (FALSE, FALSE, sizeof (LfxKey)) };
  g_array_append_val (tracks, track);
  return TRUE;
}

static gboolean
parse_track (GObjectClass *klass, GArray *tracks, const gchar *text,
    GError **error)
{
  gchar **words = g_strsplit_set (text, SPACE, -1);
  LfxTrack *track = NULL;
  gboolean ok = TRUE;

  for (gchar **word = words; ok && *word; word++) {
    if (**word == '\0')
      continue;
    if (track)
      ok = parse_key (track, *word, error);
    else if ((ok = begin_track (klass, tracks, *word, error)))
      track = &g_array_index (tracks, LfxTrack, tracks->len - 1);
  }
  if (ok && track && track->keys->len == 0)
    ok = FAIL (error, "\"%s\" has no keys", track->spec->name);
  g_strfreev (words);
  return ok;
}

static void
clear_track (gpointer track)
{
  g_array_unref (((LfxTrack *) track)->keys);
}

GArray *
lfx_keyframes_parse (GObjectClass *klass, const gchar *text, GError **error)
{
  GArray *tracks = g_array_new (FALSE, FALSE, sizeof (LfxTrack));
  gchar *valid = g_utf8_make_valid (text ? text : "", -1);
  gchar **parts = g_strsplit (valid, ";", -1);

  g_array_set_clear_func (tracks, clear_track);
  for (gchar **part = parts; tracks && *part; part++) {
    if (!parse_track (klass, tracks, *part, error))
      g_clear_pointer (&tracks, g_array_unref);
  }
  g_strfreev (parts);
  g_free (valid);
  return tracks;
}
