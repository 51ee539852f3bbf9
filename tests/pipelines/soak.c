/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Many frames with random property changes, size changes, seeks and mask pads
 * that come and go. LIGHTFX_SOAK_FRAMES says how many for each element. */
#include "pipelines/heap.h"
#include "pipelines/knobs.h"
#include "pipelines/numbered.h"

#define FRAMES_PER_CHANGE 10
/* videotestsrc itself would end if its size changed in reverse. */
#define SOURCE                         \
  "videotestsrc pattern=ball ! " AT_30 \
  " ! videoconvertscale ! capsfilter caps-change-mode=delayed caps=" AT_30 " "
#define N_ROUNDS 6
/* One leaked allocation a frame would pass this in the long soak. */
#define HEAP_NOISE ((gint64) 256 * 1024)

typedef struct {
  Player *player;
  const gchar *element;
  GRand *random;
  GstElement *mask_source;
  gint64 n_frames;
  GstClockTime last_pts; /* none after a seek */
} Soak;

static gint
pick (const Soak *soak, gint least, gint most)
{
  return g_rand_int_range (soak->random, least, most + 1);
}

static void
resize (const Soak *soak, const gchar *filter)
{
  const gchar *formats[] = { "RGBA", "I420", "NV12", "YUY2", "RGB", "AYUV" };
  gint last = element_is_gl (soak->element) ? 0 : G_N_ELEMENTS (formats) - 1;
  g_autoptr (GstCaps) caps = gst_caps_new_simple ("video/x-raw", "format",
      G_TYPE_STRING, formats[pick (soak, 0, last)], "width", G_TYPE_INT,
      2 * pick (soak, 1, 48), "height", G_TYPE_INT, pick (soak, 1, 72),
      "framerate", GST_TYPE_FRACTION, 30, 1, NULL);

  g_object_set (player_get (soak->player, filter), "caps", caps, NULL);
}

static GstPadProbeReturn
drop (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  return GST_PAD_PROBE_DROP;
}

static void
remove_mask (Soak *soak)
{
  GstElement *effect = soak->player->element;

  /* Or the source could report that it is not linked. */
  gst_pad_add_probe (pad_of (soak->mask_source, "src"),
      GST_PAD_PROBE_TYPE_BUFFER, drop, NULL, NULL);
  gst_element_release_request_pad (effect, pad_of (effect, "mask"));
  gst_element_set_state (soak->mask_source, GST_STATE_NULL);
  gst_bin_remove (GST_BIN (soak->player->pipeline), soak->mask_source);
  soak->mask_source = NULL;
}

static void
seek (Soak *soak)
{
  gint start = pick (soak, 0, 1000000);

  player_seek (soak->player, pick (soak, 0, 3) ? 1 : -1, start,
      start + 100000000);
  soak->last_pts = GST_CLOCK_TIME_NONE;
}

static void
change_something (Soak *soak)
{
  gint choice = pick (soak, 0, 9);

  turn_random_knob (soak->player->element, soak->random);
  if (choice == 0) {
    resize (soak, "size");
  } else if (choice == 1) {
    seek (soak);
  } else if (choice == 2 && soak->mask_source) {
    remove_mask (soak);
  } else if (choice == 2 && element_takes_mask (soak->element)) {
    soak->mask_source = player_add_mask (soak->player, SOURCE "name=mask-size");
    gst_element_sync_state_with_parent (soak->mask_source);
  } else if (choice == 3 && soak->mask_source) {
    resize (soak, "mask-size");
  }
}

static void
take_frames (Soak *soak)
{
  Player *player = soak->player;

  for (gint i = 0; i < FRAMES_PER_CHANGE; i++, soak->n_frames++) {
    g_autoptr (GstSample) sample = NULL;

    g_signal_emit_by_name (player_get (player, "sink"), "try-pull-sample",
        HANG_SECONDS * GST_SECOND, &sample);
    fail_unless (sample != NULL, "frame %d never came", (gint) soak->n_frames);

    GstClockTime pts = GST_BUFFER_PTS (gst_sample_get_buffer (sample));
    fail_if (GST_CLOCK_TIME_IS_VALID (soak->last_pts) &&
            ABS (ABS (GST_CLOCK_DIFF (pts, soak->last_pts)) -
                (gint64) frame_time (1)) > 2,
        "a frame was lost or repeated");
    soak->last_pts = pts;
  }

  GstMessage *message;
  while ((message = gst_bus_pop (GST_ELEMENT_BUS (player->pipeline)))) {
    /* Converters warn when a seek cuts a negotiation short. */
    fail_if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR ||
            (GST_MESSAGE_TYPE (message) == GST_MESSAGE_WARNING &&
                GST_MESSAGE_SRC (message) == GST_OBJECT (player->element)),
        "%s complains: %s", GST_MESSAGE_SRC_NAME (message),
        gst_structure_to_string (gst_message_get_structure (message)));
    gst_message_unref (message);
  }
}

/* The same size, settings and queues each time, so that figures compare. */
static gint64
heap_at_rest (Soak *soak)
{
  Player *player = soak->player;
  g_autoptr (GPtrArray) knobs = list_knobs (player->element);

  if (soak->mask_source)
    remove_mask (soak);
  for (guint i = 0; i < knobs->len; i++) {
    GParamSpec *knob = knobs->pdata[i];

    g_object_set_property (G_OBJECT (player->element), knob->name,
        g_param_spec_get_default_value (knob));
  }
  for (gint i = 0; i < 2; i++) {
    gst_util_set_object_arg (G_OBJECT (player_get (player, "size")), "caps",
        i ? AT_30 : "video/x-raw,format=RGBA,width=2,height=2,framerate=30/1");
    player_set_state (player, GST_STATE_PAUSED);
    player_seek (player, 1, 0, -1);
  }

  gint64 heap = heap_in_use ();
  soak->last_pts = GST_CLOCK_TIME_NONE;
  player_set_state (player, GST_STATE_PLAYING);
  return heap;
}

/* As the test exits, the tracer warns of what is still alive, which fails it.
 */
static void
assert_leaks_are_traced (void)
{
  GList *tracers = gst_tracing_get_active_tracers ();

  fail_unless (tracers != NULL, "this needs GST_TRACERS=leaks");
  g_list_free_full (tracers, gst_object_unref);
}

static void
run_soak (const gchar *element, gint64 n_frames, gint64 heap[N_ROUNDS])
{
  g_autoptr (GRand) random = g_rand_new_with_seed (n_frames);
  g_autoptr (Player) player = player_new (element,
      SOURCE "name=size"
             " ! EFFECT ! appsink name=sink sync=false max-buffers=2");
  Soak soak = { player, element, random, .last_pts = GST_CLOCK_TIME_NONE };

  player_set_state (player, GST_STATE_PLAYING);
  for (gint round = 0; round < N_ROUNDS; round++) {
    /* Each new mix of features compiles a shader that is then kept. Repeating
     * the changes leaves only a leak to grow. */
    if (element_is_gl (element))
      g_rand_set_seed (random, n_frames);
    while (soak.n_frames < n_frames * (round + 1) / N_ROUNDS) {
      take_frames (&soak);
      change_something (&soak);
    }
    heap[round] = heap_at_rest (&soak);
  }
}

GST_START_TEST (memory_is_flat_and_nothing_leaks)
{
  const gchar *setting = g_getenv ("LIGHTFX_SOAK_FRAMES");
  gint64 n_frames = setting ? g_ascii_strtoll (setting, NULL, 10) : 9000;
  gint64 heap[N_ROUNDS];

  run_soak (element_name (__i__), n_frames, heap);
  g_print ("%s, %" G_GINT64_FORMAT " frames, KiB of heap:",
      element_name (__i__), n_frames);
  for (gint round = 0; round < N_ROUNDS; round++)
    g_print (" %" G_GINT64_FORMAT, heap[round] / 1024);
  g_print ("\n");

  /* A GL driver's caches grow in a step now and then. A leak grows always. */
  gint n_steps = 0;
  for (gint round = 1; round < N_ROUNDS; round++)
    n_steps += heap[round] - heap[round - 1] > HEAP_NOISE;
  if (element_is_gl (element_name (__i__)))
    fail_unless (n_steps < N_ROUNDS - 2);
  else
    fail_unless (heap[N_ROUNDS - 1] - heap[1] < HEAP_NOISE);
  assert_leaks_are_traced ();
}
GST_END_TEST;

static Suite *
soak_suite (void)
{
  Suite *suite = suite_create ("soak");

  add_for_elements (add_case (suite), memory_is_flat_and_nothing_leaks);
  return suite;
}

GST_CHECK_MAIN (soak);
