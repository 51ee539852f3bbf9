/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#pragma once

/* Prints how much faster each AVX2 kernel is than the portable one. */
void kernel_table (void);
