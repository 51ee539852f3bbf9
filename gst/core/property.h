/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* One table row declares a property for both twins and for the manual. */
#pragma once

#include <gst/gst.h>

/* Each kind names the C type of its field in the parameter struct. */
typedef enum {
  LFX_PROPERTY_DOUBLE, /* gdouble */
  LFX_PROPERTY_UINT, /* guint */
  LFX_PROPERTY_COLOR, /* guint, 0xAARRGGBB */
  LFX_PROPERTY_BOOLEAN, /* gboolean */
  LFX_PROPERTY_ENUM, /* gint */
  LFX_PROPERTY_IMAGE, /* LfxImage *, set by file name */
  LFX_PROPERTY_MASK, /* likewise */
  LFX_PROPERTY_KEYFRAMES, /* no field */
  LFX_PROPERTY_PRESET, /* no field */
  LFX_PROPERTY_READING /* no field: read-only, see lfx_frame_report */
} LfxPropertyKind;

typedef enum {
  LFX_NOT_IN_PRESETS = 1 << 0,
  LFX_NOT_ANIMATED = 1 << 1,
  LFX_ALPHA_COUNTS = 1 << 2 /* a colour that its alpha can make transparent */
} LfxPropertyFlags;

typedef struct {
  const gchar *type_name;
  const GEnumValue *values;
} LfxEnum;

typedef struct {
  const gchar *name;
  const gchar *blurb;
  LfxPropertyKind kind;
  guint flags; /* LfxPropertyFlags */
  gsize offset;
  gdouble initial, min, max;
  const LfxEnum *choices;
} LfxProperty;

/* Row builders. The file defines LFX_PARAMS as its parameter struct. */
#define LFX_ROW(kind, name, field, blurb, ...)                             \
  {                                                                        \
    name, blurb, kind, .offset = offsetof (LFX_PARAMS, field), __VA_ARGS__ \
  }
#define LFX_DOUBLE(name, field, min, max, initial, blurb) \
  LFX_ROW (LFX_PROPERTY_DOUBLE, name, field, blurb, initial, min, max)
#define LFX_UINT(name, field, max, initial, blurb) \
  LFX_ROW (LFX_PROPERTY_UINT, name, field, blurb, initial, 0, max)
#define LFX_COLOR(name, field, initial, blurb) \
  LFX_ROW (LFX_PROPERTY_COLOR, name, field, blurb, initial, 0, G_MAXUINT32)
#define LFX_COLOR_WITH_ALPHA(name, field, initial, blurb)                   \
  LFX_ROW (LFX_PROPERTY_COLOR, name, field, blurb, initial, 0, G_MAXUINT32, \
      .flags = LFX_ALPHA_COUNTS)
#define LFX_BOOLEAN(name, field, initial, blurb) \
  LFX_ROW (LFX_PROPERTY_BOOLEAN, name, field, blurb, initial)
#define LFX_ENUM(name, field, choices, initial, blurb) \
  LFX_ROW (LFX_PROPERTY_ENUM, name, field, blurb, initial, 0, 0, choices)
#define LFX_IMAGE(name, field, blurb) \
  LFX_ROW (LFX_PROPERTY_IMAGE, name, field, blurb, 0)
#define LFX_READING(name, initial, blurb)                                     \
  {                                                                           \
    name, blurb, LFX_PROPERTY_READING, LFX_NOT_IN_PRESETS | LFX_NOT_ANIMATED, \
        0, initial, -G_MAXDOUBLE, G_MAXDOUBLE                                 \
  }

#define LFX_FIELD(type, params, property) \
  G_STRUCT_MEMBER (type, params, (property)->offset)

static inline gboolean
lfx_property_is_image (const LfxProperty *property)
{
  return property->kind == LFX_PROPERTY_IMAGE ||
      property->kind == LFX_PROPERTY_MASK;
}

/* Whether the property's value is a string, which cannot be animated. */
static inline gboolean
lfx_property_is_text (const LfxProperty *property)
{
  return lfx_property_is_image (property) ||
      property->kind == LFX_PROPERTY_KEYFRAMES ||
      property->kind == LFX_PROPERTY_PRESET;
}

GParamSpec *lfx_property_new_spec (const LfxProperty *property);

/* The row that @spec was made from, or NULL for a base class's property. */
const LfxProperty *lfx_property_from_spec (GParamSpec *spec);

/* These take any kind but text and readings; a double holds all of them
 * exactly. */
void lfx_property_store (const LfxProperty *property, gpointer params,
    gdouble number);
gdouble lfx_property_load (const LfxProperty *property, gconstpointer params);
gdouble lfx_value_get_number (const GValue *value);
void lfx_value_set_number (GValue *value, gdouble number);

/* Reads @text as gst-launch would, or as #rrggbb, and checks its range. */
gboolean lfx_property_parse (GParamSpec *spec, const gchar *text,
    gdouble *number, GError **error);

/* A warning if @number is a colour that is transparent and, going by @text
 * where there is one, only for want of its alpha. Else NULL. */
gchar *lfx_property_check_alpha (const LfxProperty *property, gdouble number,
    const gchar *text);

#define LFX_DECIMAL_COMMA "the decimal sign is a point, never a comma"

/* Sets @error, in the domain of every mistake in a setting, and is FALSE. */
#define LFX_FAIL(error, ...)                                          \
  (g_set_error (error, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_SETTINGS, \
       __VA_ARGS__),                                                  \
      FALSE)

/* Channels 0 to 3 are red, green, blue and alpha. */
static inline guint8
lfx_color_byte (guint color, gint channel)
{
  return (color >> (channel == 3 ? 24 : 16 - 8 * channel)) & 0xff;
}

static inline float
lfx_color_channel (guint color, gint channel)
{
  return (float) lfx_color_byte (color, channel) / 255.0f;
}
