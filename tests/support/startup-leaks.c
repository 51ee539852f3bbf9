/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Makes LeakSanitizer count only from the end of start-up. Before that, GLib
 * abandons its first table of quarks, and GStreamer a tracer's factory. */
#include <gst/gst.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

__attribute__ ((section (".preinit_array"),
    used)) static void (*const ignore_leaks) (void) = __lsan_disable;

__attribute__ ((constructor)) static void
count_leaks (void)
{
  /* Only with a tracer, since some tests set variables before gst_init. */
  if (g_getenv ("GST_TRACERS"))
    gst_init (NULL, NULL);
  __lsan_enable ();
}

/* libsrt comes in with the libav decoders. The thread-local block that it
 * allocates as it loads sometimes counts as a leak. */
const char *
__lsan_default_suppressions (void)
{
  return "leak:libsrt";
}
#endif
