/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Brings masks into a twin's memory and formats, in the caller's thread. */
#pragma once

#include <gst/gst.h>

typedef struct _LfxMaskConverter LfxMaskConverter;

/* Its elements go in @parent. @twin_pad is the twin's video pad. */
LfxMaskConverter *lfx_mask_converter_new (GstElement *parent, GstPad *twin_pad,
    gboolean for_gl);
void lfx_mask_converter_free (LfxMaskConverter *converter);

/* The result lasts until the next call, and a mask that is held is converted
 * once. NULL on a failure, which is on the bus unless @parent is stopping. */
GstSample *lfx_mask_converter_run (LfxMaskConverter *converter,
    GstSample *mask);
