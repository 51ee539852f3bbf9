/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The elements leave a thread's float mode as they found it, and draw the same
 * in any. It runs with LIGHTFX_PORTABLE, since ORC's own code sets that mode.
 */
#include "support/rig.h"

#include <gst/check/gstcheck.h>

#ifdef __SSE__
#include <xmmintrin.h>

#define NO_DENORMALS 0x8040u

static const gchar *const descriptions[] = {
  "nightgoggles gain=8 auto-gain=true",
  "nightvision honeycomb=5e-324",
  "nightvision scintillation=5e-324",
  "nightvision denoise=5e-324",
};

static GstBuffer *
draw (const gchar *description, const GstVideoInfo *info, guint mode)
{
  g_autoptr (Rig) rig = rig_new ("%s n-threads=4", description);
  g_autoptr (Picture) photo =
      picture_load ("night-dark-field.jpg", info->width, info->height);
  g_autoptr (GstBuffer) input = picture_encode (photo, info);
  const guint own = _mm_getcsr ();
  GstBuffer *output = NULL;

  rig_set_info (rig, info);
  for (gint frame = 0; frame < 8; frame++) {
    /* The other threads start in the first frame, and keep the mode of then. */
    const guint wanted = frame > 0 ? mode : 0;

    _mm_setcsr ((own & ~NO_DENORMALS) | wanted);
    gst_clear_buffer (&output);
    output = rig_process (rig, input, frame * GST_SECOND / 30);
    fail_unless_equals_int (_mm_getcsr () & NO_DENORMALS, wanted);
  }
  _mm_setcsr (own);
  return output;
}

GST_START_TEST (is_kept_and_makes_no_difference)
{
  const GstVideoInfo info = video_info ("NV12", 1280, 720, NULL);
  g_autoptr (GstBuffer) plain = draw (descriptions[__i__], &info, 0);
  g_autoptr (GstBuffer) flushed =
      draw (descriptions[__i__], &info, NO_DENORMALS);

  fail_unless (frames_psnr (plain, flushed, &info) >= 50);
}
GST_END_TEST;

static Suite *
float_mode_suite (void)
{
  Suite *suite = suite_create ("float-mode");
  TCase *tests = tcase_create ("float-mode");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, is_kept_and_makes_no_difference, 0,
      G_N_ELEMENTS (descriptions));
  return suite;
}

GST_CHECK_MAIN (float_mode);
#else
int
main (void)
{
  g_print ("Only x86 has this mode.\n");
  return 77;
}
#endif
