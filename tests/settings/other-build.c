/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A GL twin reads the settings of its auto element, which are another plugin's.
 */
#include "inspect.h"

GST_START_TEST (a_gl_twin_of_another_build_is_left_out)
{
  g_autoptr (GstElement) pipeline =
      gst_parse_launch ("gltestsrc num-buffers=1 ! "
                        "video/x-raw(memory:GLMemory),width=16,height=16 ! "
                        "autonightgoggles ! "
                        "fakesink",
          NULL);
  g_autoptr (GstElement) probe = element_new ("glnightgoggles");
  GstElementFactory *factory = gst_element_get_factory (probe);
  GstElementClass *klass = GST_ELEMENT_GET_CLASS (probe);

  /* Registering the type again gives its factory the metadata of its class. */
  if (__i__) {
    g_autoptr (GstObject) kept = gst_object_ref (factory);
    g_autoptr (GstPlugin) plugin =
        gst_plugin_feature_get_plugin (GST_PLUGIN_FEATURE (kept));
    g_autofree gchar *other =
        g_strconcat (gst_element_class_get_metadata (klass, "lightfx-build"),
            "0", NULL);

    gst_element_class_add_metadata (klass, "lightfx-build", other);
    gst_registry_remove_feature (gst_registry_get (),
        GST_PLUGIN_FEATURE (kept));
    fail_unless (gst_element_register (plugin, "glnightgoggles", GST_RANK_NONE,
        G_OBJECT_TYPE (probe)));
  }
  gst_element_set_state (pipeline, GST_STATE_PAUSED);
  fail_unless_equals_int (gst_element_get_state (pipeline, NULL, NULL, -1),
      GST_STATE_CHANGE_SUCCESS);

  g_autoptr (GstElement) twin =
      gst_bin_get_by_name (GST_BIN (pipeline), "twin");
  fail_unless_equals_string (G_OBJECT_TYPE_NAME (twin),
      __i__ ? "GstNightGoggles" : "GstGLNightGoggles");
  gst_element_set_state (pipeline, GST_STATE_NULL);
}
GST_END_TEST;

static Suite *
other_build_suite (void)
{
  Suite *suite = suite_create ("other-build");
  TCase *tests = tcase_create ("other-build");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, a_gl_twin_of_another_build_is_left_out, 0, 2);
  return suite;
}

GST_CHECK_MAIN (other_build)
