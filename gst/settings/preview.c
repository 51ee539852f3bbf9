/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The values that the animations have yet to reach. */
#include "settings/settings-private.h"

#define MAX_PREVIEWS 256

/* An animation, and how far its clock is ahead of stream time. */
typedef struct {
  const LfxAnimation *animation;
  GstClockTimeDiff lead;
} Playing;

/* In the order in which they override each other. */
static GArray *
list_animations (const LfxSettings *self, GstClockTime now)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (Playing));

  for (gint i = 0; i < LFX_N_PRESET_ANIMATIONS; i++) {
    const LfxAnimation *animation = self->animations[i];

    if (animation && GST_CLOCK_TIME_IS_VALID (animation->clock) &&
        !animation->has_ended)
      g_array_append_vals (list,
          &(Playing){ animation, GST_CLOCK_DIFF (now, animation->clock) }, 1);
  }
  for (guint i = 0; i < self->bindings->len; i++)
    g_array_append_vals (list,
        &(Playing){ ((LfxBinding *) self->bindings->pdata[i])->animation }, 1);
  return list;
}

static gint
compare_times (gconstpointer a, gconstpointer b)
{
  return (*(const gdouble *) a > *(const gdouble *) b) -
      (*(const gdouble *) a < *(const gdouble *) b);
}

/* The stream times of all keys, in order. */
static GArray *
list_key_times (const GArray *animations)
{
  GArray *times = g_array_new (FALSE, FALSE, sizeof (gdouble));

  for (guint i = 0; i < animations->len; i++) {
    const Playing *playing = &g_array_index (animations, Playing, i);

    for (guint k = 0; k < playing->animation->tracks->len; k++) {
      const LfxTrack *track = playing->animation->tracks->pdata[k];

      for (guint n = 0; n < track->keys->len; n++) {
        gdouble time =
            (gdouble) lfx_track_key (track, n)->time - (gdouble) playing->lead;

        g_array_append_val (times, time);
      }
    }
  }
  g_array_sort (times, compare_times);
  return times;
}

/* Values of one class are drawn by the same shaders. */
static guint
classify (const LfxProperty *property, gdouble value)
{
  if (property->kind == LFX_PROPERTY_COLOR)
    return lfx_color_byte ((guint) value, 3) > 0;
  if (property->kind == LFX_PROPERTY_DOUBLE)
    return (value > 0) + (value >= property->max) +
        3 * (value == property->initial);
  return (guint) MIN (value, 32);
}

/* Puts the values at @time into @params, and returns their classes. */
static gchar *
play (const GArray *animations, gdouble time, gpointer params)
{
  GString *classes = g_string_new (NULL);

  for (guint i = 0; i < animations->len; i++) {
    const Playing *playing = &g_array_index (animations, Playing, i);
    const gdouble clock =
        CLAMP (time + (gdouble) playing->lead, 0, (gdouble) G_MAXINT64);

    for (guint k = 0; k < playing->animation->tracks->len; k++) {
      const LfxTrack *track = playing->animation->tracks->pdata[k];
      const gdouble value = lfx_track_value_at (track, (GstClockTime) clock);

      lfx_property_store (track->property, params, value);
      g_string_append_c (classes,
          (gchar) ('A' + classify (track->property, value)));
    }
  }
  return g_string_free (classes, FALSE);
}

guint
lfx_settings_count_loads (LfxSettings *self)
{
  return g_atomic_int_get (&self->owner->n_loads);
}

GPtrArray *
lfx_settings_preview (LfxSettings *settings, GstClockTime now,
    const LfxParams *snapshot)
{
  LfxSettings *self = settings->owner;
  GPtrArray *previews = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) seen =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint first = 0;

  g_rec_mutex_lock (&self->change_lock);
  g_mutex_lock (&self->values.lock);

  g_autoptr (GArray) animations = list_animations (self, now);
  g_autoptr (GArray) key_times = list_key_times (animations);
  const gdouble *times = (const gdouble *) key_times->data;
  const guint n = key_times->len;

  while (first + 1 < n && times[first + 1] <= (gdouble) now)
    first++;
  /* No curve overshoots, so each key and one time between two show all. */
  for (guint i = 0; i / 2 < n && previews->len < MAX_PREVIEWS; i++) {
    const guint key = (first + i / 2) % n, next = MIN (key + i % 2, n - 1);
    gpointer params = g_memdup2 (snapshot, self->effect->params_size);

    if (g_hash_table_add (seen,
            play (animations, (times[key] + times[next]) / 2, params)))
      g_ptr_array_add (previews, params);
    else
      g_free (params);
  }
  g_mutex_unlock (&self->values.lock);
  g_rec_mutex_unlock (&self->change_lock);
  return previews;
}
