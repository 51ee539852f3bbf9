/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The parser of the keyframes property: "name [curve] time:value ...; ...". */
#include "settings/track.h"

#include <math.h>

#define BLANKS " \t"
#define SPACE BLANKS "\r\n"
#define MAX_SECONDS 1e9

static const gchar *const curve_names[] = {
  [LFX_CURVE_EASE] = "ease",
  [LFX_CURVE_LINEAR] = "linear",
  [LFX_CURVE_SPLINE] = "spline",
  [LFX_CURVE_HOLD] = "hold",
  NULL,
};

/* The LfxCurve that @word names, or -1. */
static gint
find_curve (const gchar *word)
{
  for (gint i = 0; curve_names[i]; i++) {
    if (g_ascii_strcasecmp (word, curve_names[i]) == 0)
      return i;
  }
  return -1;
}

static const gchar *
skip (const gchar *text, const gchar *characters)
{
  return text + strspn (text, characters);
}

/* Reads a time with its unit and its colon. Returns where the value starts, or
 * NULL if @text does not start so. */
static const gchar *
read_time (const gchar *text, gdouble *seconds)
{
  gchar *after_number;

  *seconds = g_ascii_strtod (text, &after_number);
  if (after_number == text)
    return NULL;

  const gchar *end = skip (after_number, BLANKS);
  if (g_ascii_strncasecmp (end, "ms", 2) == 0) {
    *seconds /= 1000;
    end += 2;
  } else if (g_ascii_tolower (*end) == 's') {
    end++;
  }
  end = skip (end, BLANKS);
  return *end == ':' ? skip (end + 1, BLANKS) : NULL;
}

/* A comma before a digit ends the value only if a whole key follows. Otherwise
 * it is a decimal comma, and stays in for the message to quote. */
static const gchar *
find_end_of_value (const gchar *value)
{
  const gchar *end = value + strcspn (value, SPACE ",");
  gdouble seconds;

  if (end[0] == ',' && g_ascii_isdigit (end[1]) &&
      !read_time (end + 1, &seconds))
    end += strcspn (end, SPACE);
  return end;
}

static gboolean
refuse_key (const LfxTrack *track, const gchar *text, GError **error)
{
  g_autofree gchar *word = g_strndup (text, strcspn (text, SPACE));
  const gchar *after_digits = skip (word, "0123456789");
  const gchar *cause = "";

  if (after_digits[0] == ',' && g_ascii_isdigit (after_digits[1]))
    cause = ": " LFX_DECIMAL_COMMA;
  else if (find_curve (word) >= 0)
    cause = ": a track has one curve, right after its name";
  else if (g_ascii_isalpha (word[0]))
    cause = ": a \";\" or a new line comes before the next track";
  else if (g_ascii_isalpha (*skip (word, "0123456789.")) && strchr (word, ':'))
    cause = ": the units of time are s and ms";
  return LFX_FAIL (error,
      "\"%s\" in the keys of %s is not seconds:value, such as 1.5:0%s", word,
      track->spec->name, cause);
}

/* Moves @text past the key. */
static gboolean
parse_key (LfxTrack *track, const gchar **text, GError **error)
{
  const gchar *name = track->spec->name;
  gdouble seconds;
  const gchar *start = read_time (*text, &seconds);

  if (!start)
    return refuse_key (track, *text, error);

  const gchar *end = find_end_of_value (start);
  g_autofree gchar *word = g_strndup (*text, end - *text);
  const gchar *value = word + (start - *text);

  if (!(seconds >= 0 && seconds <= MAX_SECONDS))
    return LFX_FAIL (error,
        "the time of \"%s\" in the keys of %s is not from 0 to %.0f seconds",
        word, name, MAX_SECONDS);

  LfxKey key = { llround (seconds * GST_SECOND) };
  if (track->keys->len > 0 && key.time <= lfx_track_last_key (track)->time)
    return LFX_FAIL (error,
        "\"%s\" in the keys of %s is out of order: times must rise", word,
        name);

  if (strchr (value, ':') && !strchr (value, ','))
    return LFX_FAIL (error,
        "\"%s\" in the keys of %s has more than one colon: a time is in "
        "seconds, and a space or a comma comes before the next key",
        word, name);
  if (!lfx_property_parse (track->spec, value, &key.value, error)) {
    g_prefix_error (error, "in \"%s\": ", word);
    return FALSE;
  }
  if (!track->warning)
    track->warning =
        lfx_property_check_alpha (track->property, key.value, value);
  g_array_append_val (track->keys, key);
  *text = end;
  return TRUE;
}

/* Moves @text past the name of a curve, if one is next. An unknown word on a
 * new line is left to be the next track. */
static gboolean
parse_curve (LfxTrack *track, const gchar **text, GError **error)
{
  const gchar *start = skip (*text, SPACE);
  g_autofree gchar *word = g_strndup (start, strcspn (start, SPACE ","));
  const gint curve = find_curve (word);
  gdouble seconds;

  if (curve >= 0) {
    track->curve = curve;
    *text = start + strlen (word);
  } else if (g_ascii_isalpha (*skip (*text, BLANKS)) &&
      !read_time (start, &seconds)) {
    g_autofree gchar *known = g_strjoinv (", ", (gchar **) curve_names);

    return LFX_FAIL (error, "there is no curve \"%s\" for %s; there are %s",
        word, track->spec->name, known);
  }
  return TRUE;
}

static gboolean
check_animatable (GParamSpec *spec, const gchar *name, const GPtrArray *tracks,
    GError **error)
{
  if (!spec)
    return LFX_FAIL (error, "there is no property \"%s\"%s", name,
        strpbrk (name, ":=,") ? ": a track is a name, a space and its keys, "
                                "such as \"mix 0:0 1.5:1\""
                              : "");
  if (!lfx_property_from_spec (spec) || !(spec->flags & GST_PARAM_CONTROLLABLE))
    return LFX_FAIL (error, "\"%s\" cannot be animated", name);
  if (lfx_tracks_find (tracks, spec))
    return LFX_FAIL (error, "\"%s\" is given twice", name);
  return TRUE;
}

/* Moves @text to its end, or to a name that a new line or a comma sets off. */
static gboolean
parse_track (GObjectClass *klass, GPtrArray *tracks, const gchar **text,
    GError **error)
{
  g_autofree gchar *name = g_strndup (*text, strcspn (*text, SPACE));
  GParamSpec *spec = g_object_class_find_property (klass, name);

  if (!check_animatable (spec, name, tracks, error))
    return FALSE;

  LfxTrack *track = lfx_tracks_add (tracks, spec);
  *text += strlen (name);
  if (!parse_curve (track, text, error))
    return FALSE;
  for (;;) {
    const gchar *next = skip (*text, SPACE ",");
    gboolean set_off = next != skip (*text, BLANKS);

    *text = next;
    if (*next == '\0' || (set_off && g_ascii_isalpha (*next)))
      break;
    if (!parse_key (track, text, error))
      return FALSE;
  }
  return track->keys->len > 0 ||
      LFX_FAIL (error, "\"%s\" has no keys", spec->name);
}

/* Text from a web page or a word processor has no-break spaces and the like. */
static gchar *
with_plain_spaces (const gchar *text)
{
  g_autofree gchar *valid = g_utf8_make_valid (text ? text : "", -1);
  GString *plain = g_string_new (NULL);

  for (const gchar *at = valid; *at; at = g_utf8_next_char (at)) {
    const gunichar character = g_utf8_get_char (at);

    g_string_append_unichar (plain,
        g_unichar_type (character) == G_UNICODE_SPACE_SEPARATOR ? ' '
                                                                : character);
  }
  return g_string_free (plain, FALSE);
}

GPtrArray *
lfx_keyframes_parse (GObjectClass *klass, const gchar *text, GError **error)
{
  g_autoptr (GPtrArray) tracks = lfx_tracks_new ();
  g_autofree gchar *plain = with_plain_spaces (text);
  g_auto (GStrv) parts = g_strsplit (plain, ";", -1);

  for (gchar **part = parts; *part; part++) {
    for (const gchar *rest = g_strstrip (*part); *rest;) {
      if (!parse_track (klass, tracks, &rest, error))
        return NULL;
    }
  }
  return g_steal_pointer (&tracks);
}
