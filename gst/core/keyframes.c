/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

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
check_animatable (GParamSpec *spec, const gchar *name, const GArray *tracks,
    GError **error)
{
  if (!spec)
    return FAIL (error, "there is no property \"%s\"", name);
  if (!lfx_property_from_spec (spec) || !(spec->flags & GST_PARAM_CONTROLLABLE))
    return FAIL (error, "\"%s\" cannot be animated", name);
  for (guint i = 0; i < tracks->len; i++) {
    if (g_array_index (tracks, LfxTrack, i).spec == spec)
      return FAIL (error, "\"%s\" is given twice", name);
  }
  return TRUE;
}

/* @words are a name, then keys and the empty strings between spaces. */
static gboolean
parse_track (GObjectClass *klass, GArray *tracks, gchar **words, GError **error)
{
  GParamSpec *spec = g_object_class_find_property (klass, words[0]);

  if (!check_animatable (spec, words[0], tracks, error))
    return FALSE;

  LfxTrack track = { spec, g_array_new (FALSE, FALSE, sizeof (LfxKey)) };
  g_array_append_val (tracks, track);
  for (gchar **word = words + 1; *word; word++) {
    if (**word && !parse_key (&track, *word, error))
      return FALSE;
  }
  return track.keys->len > 0 || FAIL (error, "\"%s\" has no keys", spec->name);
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
    gchar **words = g_strsplit_set (g_strstrip (*part), SPACE, -1);

    if (words[0] && !parse_track (klass, tracks, words, error))
      g_clear_pointer (&tracks, g_array_unref);
    g_strfreev (words);
  }
  g_strfreev (parts);
  g_free (valid);
  return tracks;
}
