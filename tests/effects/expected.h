/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The reference's frames, each drawn once for all twins and GL dialects. */
#pragma once

#include "support/rig.h"

/* What @rig, as it is set now, should make of @input as its first frame. @mask
 * may be NULL. If LIGHTFX_TEST_FRAMES names a folder, frames are kept there,
 * under a checksum of all that they depend on but the reference's own code. The
 * build empties the folder when that changes. */
GstBuffer *expected_frame (const Rig *rig, GstBuffer *input,
    const Picture *mask);
