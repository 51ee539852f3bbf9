/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A program marks what qemu-counter.c counts by closing these descriptors,
 * which cannot exist. */
#pragma once

enum {
  COUNTER_START = -0x4c465801,
  COUNTER_REPORT = -0x4c465802
};
