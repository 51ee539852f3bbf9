/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The mask pad of an auto element. The mask has a thread of its own, and may
 * have ended, when the video calls for another twin. So this pad remembers what
 * the twin may still need, and gives it to the next one. */
#pragma once

#include <gst/gst.h>

GstPad *lfx_mask_relay_new (GstPadTemplate *template);

/* From now on the mask goes to @target, or nowhere. Call it before the old
 * target stops. Unless @takes_gl, GL memory is passed on as system memory,
 * which mapping makes it. */
void lfx_mask_relay_connect (GstPad *relay, GstPad *target, gboolean takes_gl);
