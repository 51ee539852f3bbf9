/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#pragma once

#include <glib.h>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
/* GCC has no header for it. */
size_t __sanitizer_get_current_allocated_bytes (void);
#define heap_in_use() ((gint64) __sanitizer_get_current_allocated_bytes ())
#else
#include <malloc.h>

/* The bytes that are allocated and not yet freed, in every thread. */
static inline gint64
heap_in_use (void)
{
  struct mallinfo2 info = mallinfo2 ();

  return (gint64) (info.uordblks + info.hblkhd);
}
#endif
