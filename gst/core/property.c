/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "core/property.h"

#define FULL_ALPHA 0xff000000U
#define ROW_QUARK g_quark_from_static_string ("lightfx-property")

/* Both plugins hold this code, and the second to load finds the type. */
static GType
enum_type (const LfxEnum *choices)
{
  GType type = g_type_from_name (choices->type_name);

  if (!type) {
    type = g_enum_register_static (choices->type_name, choices->values);
    gst_type_mark_as_plugin_api (type, 0);
  }
  return type;
}

static GParamSpec *
new_spec (const LfxProperty *p, const gchar *nick, GParamFlags flags)
{
  switch (p->kind) {
    case LFX_PROPERTY_DOUBLE:
    case LFX_PROPERTY_READING:
      return g_param_spec_double (p->name, nick, p->blurb, p->min, p->max,
          p->initial, flags);
    case LFX_PROPERTY_UINT:
    case LFX_PROPERTY_COLOR:
      return g_param_spec_uint (p->name, nick, p->blurb, (guint) p->min,
          (guint) p->max, (guint) p->initial, flags);
    case LFX_PROPERTY_BOOLEAN:
      return g_param_spec_boolean (p->name, nick, p->blurb, p->initial != 0,
          flags);
    case LFX_PROPERTY_ENUM:
      return g_param_spec_enum (p->name, nick, p->blurb, enum_type (p->choices),
          (gint) p->initial, flags);
    default:
      return g_param_spec_string (p->name, nick, p->blurb, NULL, flags);
  }
}

GParamSpec *
lfx_property_new_spec (const LfxProperty *property)
{
  GParamFlags flags =
      G_PARAM_READABLE | G_PARAM_STATIC_NAME | G_PARAM_STATIC_BLURB;
  gchar *nick = g_strdelimit (g_strdup (property->name), "-", ' ');

  nick[0] = g_ascii_toupper (nick[0]);
  if (property->kind != LFX_PROPERTY_READING)
    flags |= G_PARAM_WRITABLE | GST_PARAM_MUTABLE_PLAYING;
  if (!lfx_property_is_text (property) && !(property->flags & LFX_NOT_ANIMATED))
    flags |= GST_PARAM_CONTROLLABLE;

  GParamSpec *spec = new_spec (property, nick, flags);
  g_param_spec_set_qdata (spec, ROW_QUARK, (gpointer) property);
  g_free (nick);
  return spec;
}

const LfxProperty *
lfx_property_from_spec (GParamSpec *spec)
{
  return g_param_spec_get_qdata (spec, ROW_QUARK);
}

void
lfx_property_store (const LfxProperty *property, gpointer params,
    gdouble number)
{
  if (property->kind == LFX_PROPERTY_DOUBLE)
    LFX_FIELD (gdouble, params, property) = number;
  else
    LFX_FIELD (guint, params, property) = (guint) number;
}

gdouble
lfx_property_load (const LfxProperty *property, gconstpointer params)
{
  if (property->kind == LFX_PROPERTY_DOUBLE)
    return LFX_FIELD (gdouble, params, property);
  return LFX_FIELD (guint, params, property);
}

gdouble
lfx_value_get_number (const GValue *value)
{
  if (G_VALUE_HOLDS_DOUBLE (value))
    return g_value_get_double (value);
  if (G_VALUE_HOLDS_UINT (value))
    return g_value_get_uint (value);
  if (G_VALUE_HOLDS_BOOLEAN (value))
    return g_value_get_boolean (value);
  return g_value_get_enum (value);
}

void
lfx_value_set_number (GValue *value, gdouble number)
{
  if (G_VALUE_HOLDS_DOUBLE (value))
    g_value_set_double (value, number);
  else if (G_VALUE_HOLDS_UINT (value))
    g_value_set_uint (value, (guint) number);
  else if (G_VALUE_HOLDS_BOOLEAN (value))
    g_value_set_boolean (value, number != 0);
  else
    g_value_set_enum (value, (gint) number);
}

static gchar *
describe_values (const LfxProperty *property)
{
  gchar min[G_ASCII_DTOSTR_BUF_SIZE], max[G_ASCII_DTOSTR_BUF_SIZE];

  if (property->kind == LFX_PROPERTY_BOOLEAN)
    return g_strdup ("true or false");
  if (property->kind == LFX_PROPERTY_COLOR)
    return g_strdup ("a colour written #RRGGBB or 0xAARRGGBB");
  if (property->kind == LFX_PROPERTY_ENUM) {
    GString *list = g_string_new ("one of");
    for (const GEnumValue *v = property->choices->values; v->value_nick; v++)
      g_string_append_printf (list, " %s,", v->value_nick);
    return g_string_free (g_string_truncate (list, list->len - 1), FALSE);
  }
  return g_strdup_printf ("a %s from %s to %s",
      property->kind == LFX_PROPERTY_UINT ? "whole number" : "number",
      g_ascii_formatd (min, sizeof min, "%.10g", property->min),
      g_ascii_formatd (max, sizeof max, "%.10g", property->max));
}

/* What is wrong with @text, where the range alone would not say. */
static const gchar *
explain (const LfxProperty *property, const gchar *text)
{
  const gchar *comma = strchr (text, ',');

  if (property->kind == LFX_PROPERTY_COLOR && text[0] == '#' &&
      strlen (text) == strlen ("#RRGGBBAA"))
    return ": after a #, alpha could be first or last";
  if (property->kind == LFX_PROPERTY_DOUBLE && comma &&
      g_ascii_isdigit (comma[1]))
    return ": " LFX_DECIMAL_COMMA;
  return "";
}

static gboolean
is_web_color (const gchar *text)
{
  return text[0] == '#' && strspn (text + 1, "0123456789abcdefABCDEF") == 6 &&
      text[7] == '\0';
}

gboolean
lfx_property_parse (GParamSpec *spec, const gchar *text, gdouble *number,
    GError **error)
{
  const LfxProperty *property = lfx_property_from_spec (spec);
  g_auto (GValue) value = G_VALUE_INIT;

  if (property->kind == LFX_PROPERTY_COLOR && is_web_color (text)) {
    *number = FULL_ALPHA | (guint) g_ascii_strtoull (text + 1, NULL, 16);
    return TRUE;
  }

  g_value_init (&value, spec->value_type);
  /* The deserialiser drops the digits that do not fit. */
  gboolean overflows = G_VALUE_HOLDS_UINT (&value) &&
      g_ascii_strtoll (text, NULL, 0) > G_MAXUINT32;
  if (*text && !overflows && gst_value_deserialize (&value, text) &&
      !g_param_value_validate (spec, &value)) {
    *number = lfx_value_get_number (&value);
    return TRUE;
  }

  g_autofree gchar *expected = describe_values (property);
  return LFX_FAIL (error, "%s takes %s, not \"%s\"%s", spec->name, expected,
      text, explain (property, text));
}

gchar *
lfx_property_check_alpha (const LfxProperty *property, gdouble number,
    const gchar *text)
{
  if (!(property->flags & LFX_ALPHA_COUNTS))
    return NULL;

  const guint color = (guint) number;
  gboolean typed_short = text && g_ascii_strncasecmp (text, "0x", 2) == 0 &&
      strlen (text) == strlen ("0xRRGGBB");
  if (text ? !typed_short : color == 0 || (color & FULL_ALPHA) != 0)
    return NULL;
  return g_strdup_printf ("%s: 0x%06x lacks its alpha, so it is transparent; "
                          "the opaque colour is 0x%08x",
      property->name, color, FULL_ALPHA | color);
}
