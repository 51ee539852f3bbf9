/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Makes an element type out of an effect and an adapter. */
#pragma once

#include "core/effect.h"

/* Registers the type and its factory. @info's class_data is for the adapter. */
gboolean lfx_element_register (GstPlugin *plugin, const LfxEffect *effect,
    gboolean gl, GType parent, const GTypeInfo *info);

/* Sets the metadata, the properties and the pad templates, from class_init.
 * @mask_caps counts only for an effect that takes a mask. */
void lfx_element_class_describe (GstElementClass *klass,
    const LfxEffect *effect, gboolean gl, const gchar *caps,
    const gchar *mask_caps);

/* Whether a GL twin was built with the same structs as the caller, and so can
 * follow its settings. */
gboolean lfx_element_is_of_this_build (GstElementFactory *factory);

/* Registers and describes the bin that chooses between the twins. */
gboolean lfx_element_register_auto (GstPlugin *plugin, const LfxEffect *effect,
    const GTypeInfo *info);
void lfx_element_class_describe_auto (GstElementClass *klass,
    const LfxEffect *effect, const gchar *caps);

/* Only the metadata and the pad templates of an aggregator. */
void lfx_element_class_describe_pairer (GstElementClass *klass,
    const LfxEffect *effect, const gchar *caps);
