/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Pairs video and mask ahead of an auto element's twins, and draws nothing. It
 * stays when the twin changes, and with it all that pairing has learnt. */
#pragma once

#include "core/mask.h"

GstElement *lfx_pairer_new (void);

/* The mask of the frame that @pairer is pushing, for the thread that pushes it.
 * @sample gets it with its caps, if it is present. */
LfxMask *lfx_pairer_get_mask (GstElement *pairer, GstSample **sample);
