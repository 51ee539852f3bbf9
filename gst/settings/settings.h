/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* An element's properties, and the snapshot of them that a frame is drawn with.
 * The same for filters, aggregators and bins, on the CPU and in GL. */
#pragma once

#include "settings/preset-values.h"

typedef struct _LfxSettings LfxSettings;

/* Installs the common properties and @effect's. */
void lfx_settings_install (GObjectClass *klass, const LfxEffect *effect,
    gboolean threaded);

/* Adds GstPreset to a type whose elements have settings. */
void lfx_presets_implement (GType element_type);

/* The settings live as long as @element. */
LfxSettings *lfx_settings_attach (GstElement *element, const LfxEffect *effect);
LfxSettings *lfx_settings_of (gpointer element);
const LfxEffect *lfx_settings_effect (const LfxSettings *settings);

/* Makes a stopped element draw with the properties and controllers of @owner,
 * and report there. NULL undoes that. */
void lfx_settings_follow (LfxSettings *settings, LfxSettings *owner);
/* The element that it follows, or else its own. */
GstElement *lfx_settings_owner (const LfxSettings *settings);

/* Fails, with an error on the bus, if an image, the keyframes or the preset are
 * bad. Until the stop, a bad value is refused with a warning instead. */
gboolean lfx_settings_start (LfxSettings *settings);
void lfx_settings_stop (LfxSettings *settings);

/* Sets @preset between two frames, as GstPreset does, and puts back to its
 * default what only the last preset set. */
void lfx_settings_load (LfxSettings *settings, LfxPresetValues *preset);
/* As g_object_get_property, but without what running animations put on top. */
void lfx_settings_get_stored (LfxSettings *settings, GParamSpec *spec,
    GValue *value);

/* Moves the animations and controllers on to the frame at @tick, and replaces
 * @snapshot, which starts as zeros, with the values then. */
void lfx_settings_take_snapshot (LfxSettings *settings, const LfxTick *tick,
    LfxParams *snapshot);
void lfx_settings_release_images (const LfxSettings *settings,
    LfxParams *snapshot);

/* Copies of @snapshot, which is of the stream time @now, with the values that
 * the animations pass through: one for each way in which they turn properties
 * on and off, the next first. The copies borrow its images. */
GPtrArray *lfx_settings_preview (LfxSettings *settings, GstClockTime now,
    const LfxParams *snapshot);
/* Changes whenever an animation may have been loaded. */
guint lfx_settings_count_loads (LfxSettings *settings);

/* The read-only properties of an element that has not yet started. */
GstStructure *lfx_settings_new_readings (const LfxSettings *settings);
/* Makes a copy of @readings their values. */
void lfx_settings_set_readings (LfxSettings *settings,
    const GstStructure *readings);
