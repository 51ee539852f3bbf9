/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A libFuzzer target: any text as keyframes, then played. See the script fuzz.
 */
#include <gst/gst.h>

int LLVMFuzzerInitialize (int *argc, char ***argv);
int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

/* Its properties are of every kind. */
static GstObject *element;

int
LLVMFuzzerInitialize (int *argc, char ***argv)
{
  gst_init (NULL, NULL);
  g_log_set_always_fatal (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
  element = GST_OBJECT (gst_element_factory_make ("godrays", NULL));
  return 0;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autofree gchar *text = g_strndup ((const gchar *) data, size);

  g_object_set (element, "keyframes", text, NULL);
  for (GstClockTime time = GST_SECOND / 4; time < G_MAXINT64 / 4; time *= 4)
    g_assert_true (gst_object_sync_values (element, time - 1));
  g_object_set (element, "keyframes", NULL, NULL);
  return 0;
}
