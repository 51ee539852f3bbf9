/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* GstPreset for an element that has LfxSettings.
 *
 * GStreamer's own implementation keeps a file for each type, so twins could not
 * share one; it has no place for presets that are compiled in; and it corrupts
 * strings that hold a space, as keyframes do. */
#pragma once

#include <gst/gst.h>

void lfx_presets_implement (GType element_type);
