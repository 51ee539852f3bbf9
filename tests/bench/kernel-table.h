/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#pragma once

/* Prints how much faster than ORC each AVX2 override is. */
void kernel_table (void);
