/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Fails each large allocation of our own code in turn. The functions below
 * stand in for GLib's, and tell who calls them by the return address. */
#define _GNU_SOURCE
#include "pipelines/frames.h"
#include "pipelines/heap.h"
#include "pipelines/knobs.h"

#include <dlfcn.h>

#define LARGE 16384
/* No more than this may be asked for in a way that aborts. */
#define LARGEST_UNCHECKED 32768

static gint n_left; /* atomic: the allocation that takes it to 0 fails */
static gint largest_unchecked; /* atomic */

static gboolean
is_ours (gconstpointer caller)
{
  Dl_info file;

  return dladdr (caller, &file) && strstr (file.dli_fname, "libgstlightfx");
}

static gboolean
must_fail (gsize size, gconstpointer caller)
{
  return size >= LARGE && is_ours (caller) &&
      g_atomic_int_dec_and_test (&n_left);
}

static gpointer
unchecked (gsize size, gboolean zeroed, gconstpointer caller)
{
  if (size > LARGEST_UNCHECKED && is_ours (caller))
    g_atomic_int_set (&largest_unchecked, (gint) size);
  return size == 0 ? NULL : zeroed ? calloc (1, size) : malloc (size);
}

#define CALLER __builtin_return_address (0)

gpointer
g_try_malloc (gsize n_bytes)
{
  return n_bytes == 0 || must_fail (n_bytes, CALLER) ? NULL : malloc (n_bytes);
}

gpointer
g_try_malloc0 (gsize n_bytes)
{
  return n_bytes == 0 || must_fail (n_bytes, CALLER) ? NULL
                                                     : calloc (1, n_bytes);
}

gpointer
g_malloc (gsize n_bytes)
{
  return unchecked (n_bytes, FALSE, CALLER);
}

gpointer
g_malloc0 (gsize n_bytes)
{
  return unchecked (n_bytes, TRUE, CALLER);
}

gpointer
g_malloc_n (gsize n_blocks, gsize n_block_bytes)
{
  return unchecked (n_blocks * n_block_bytes, FALSE, CALLER);
}

gpointer
g_malloc0_n (gsize n_blocks, gsize n_block_bytes)
{
  return unchecked (n_blocks * n_block_bytes, TRUE, CALLER);
}

/* Turns on all that keeps memory: every boolean, and a share of each number
 * that is off by default. */
static void
turn_everything_on (GstElement *element)
{
  g_autoptr (GPtrArray) knobs = list_knobs (element);

  for (guint i = 0; i < knobs->len; i++) {
    GParamSpec *knob = knobs->pdata[i];

    if (G_IS_PARAM_SPEC_BOOLEAN (knob))
      turn_knob (element, knob, 1);
    else if (G_IS_PARAM_SPEC_DOUBLE (knob) &&
        G_PARAM_SPEC_DOUBLE (knob)->default_value == 0)
      turn_knob (element, knob, 0.6);
  }
}

static void
set_images (GstElement *element)
{
  g_autoptr (GPtrArray) images = list_image_properties (element);

  for (guint i = 0; i < images->len; i++)
    g_object_set (element, images->pdata[i], scratch_file ("layer.png"), NULL);
}

typedef enum {
  DEFAULTS,
  EVERYTHING,
  IMAGES_AT_THE_START,
  IMAGES_WHILE_PLAYING,
  N_SETUPS
} Setup;

/* Whether allocation @index was reached. */
static gboolean
play_with_failure (const gchar *element, Setup setup, gint index)
{
  g_autoptr (Player) player = player_new (element,
      "videotestsrc num-buffers=2 pattern=ball background-color=0x80404040 ! "
      "video/x-raw,format=RGBA,width=%d,height=34 ! EFFECT ! fakesink",
      setup == EVERYTHING ? 2100 : 300);

  if (!element_is_gl (element))
    g_object_set (player->element, "n-threads", 1, NULL);
  if (setup == IMAGES_WHILE_PLAYING)
    player_set_state (player, GST_STATE_PAUSED);
  g_atomic_int_set (&n_left, index + 1);
  if (setup == EVERYTHING)
    turn_everything_on (player->element);
  else if (setup != DEFAULTS)
    set_images (player->element);

  /* An image that failed before the start is tried again, and then loads. */
  const gboolean may_recover =
      setup == IMAGES_AT_THE_START && g_atomic_int_get (&n_left) <= 0;
  gst_element_set_state (player->pipeline, GST_STATE_PLAYING);
  g_autoptr (GstMessage) message =
      gst_bus_timed_pop_filtered (GST_ELEMENT_BUS (player->pipeline),
          HANG_SECONDS * GST_SECOND,
          GST_MESSAGE_ERROR | GST_MESSAGE_WARNING | GST_MESSAGE_EOS);
  const gboolean failed = g_atomic_int_get (&n_left) <= 0;

  fail_unless (message != NULL);
  if (failed && !may_recover) {
    fail_unless (GST_MESSAGE_SRC (message) == GST_OBJECT (player->element),
        "%s says nothing of allocation %d", element, index);
    assert_message_says (gst_message_ref (message), "memory", NULL);
  } else {
    fail_unless_equals_int (GST_MESSAGE_TYPE (message), GST_MESSAGE_EOS);
  }
  gst_element_set_state (player->pipeline, GST_STATE_NULL);
  g_atomic_int_set (&n_left, 0);
  return failed;
}

/* A leak comes again each time, which a new thread's caches do not. */
static gboolean
keeps_growing (const gchar *element, Setup setup, gint index)
{
  for (gint round = 0; round < 3; round++) {
    const gint64 before = heap_in_use ();

    play_with_failure (element, setup, index);
    if (heap_in_use () - before < LARGE)
      return FALSE;
  }
  return TRUE;
}

GST_START_TEST (each_failure_is_reported_and_nothing_leaks)
{
  const gchar *element = element_name (__i__);
  g_autoptr (Picture) layer = picture_load ("person-astronaut.jpg", 2100, 8);
  gint n_failures = 0;

  picture_save (layer, scratch_file ("layer.png"));
  for (Setup setup = 0; setup < N_SETUPS; setup++) {
    fail_if (play_with_failure (element, setup, G_MAXINT - 1));

    for (gint index = 0; play_with_failure (element, setup, index);
         index++, n_failures++) {
      /* A GL driver's heap is too restless to tell. The sanitizer is exact. */
      fail_if (!element_is_gl (element) &&
              keeps_growing (element, setup, index),
          "%s leaks after allocation %d", element, index);
    }
  }

  g_print ("%s: %d allocations failed in turn\n", element, n_failures);
  fail_unless (n_failures > 0);
  fail_unless_equals_int (g_atomic_int_get (&largest_unchecked), 0);
}
GST_END_TEST;

static Suite *
out_of_memory_suite (void)
{
  Suite *suite = suite_create ("out-of-memory");

  add_for_elements (add_case (suite),
      each_failure_is_reported_and_nothing_leaks);
  return suite;
}

GST_CHECK_MAIN (out_of_memory);
