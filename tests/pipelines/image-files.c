/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Masks and layers as people save them. make-images.py writes the files. */
#include "pipelines/knobs.h"
#include "pipelines/numbered.h"

#include <math.h>

#define VIDEO                                                     \
  "videotestsrc pattern=solid-color foreground-color=0xffc0c0c0 " \
  "num-buffers=3 ! "                                              \
  "video/x-raw,format=RGBA,width=96,height=72,framerate=30/1" TO_OUT
#define STILL "filesrc name=file ! decodebin ! queue ! videoconvert ! MASK"
#define PLAINEST IMAGE_FOLDER "/rgb.png"

/* The paths of all but those that start with @other_use. */
static GPtrArray *
list_images (const gchar *other_use)
{
  g_autoptr (GDir) folder = g_dir_open (IMAGE_FOLDER, 0, NULL);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  const gchar *name;

  while ((name = g_dir_read_name (folder))) {
    if (!g_str_has_prefix (name, other_use))
      g_ptr_array_add (paths, g_build_filename (IMAGE_FOLDER, name, NULL));
  }
  fail_unless_equals_int (paths->len, 14);
  return paths;
}

static Player *
play_with (const gchar *element, const gchar *property, const gchar *path)
{
  gboolean is_mask = g_str_equal (property, "location");
  Player *player = player_new (element, VIDEO "%s", is_mask ? STILL : "");

  g_object_set (player_get (player, is_mask ? "file" : "effect"), property,
      path, NULL);
  player_run (player);
  return player;
}

static void
assert_all_alike (const gchar *element, const gchar *property,
    const gchar *other_use)
{
  g_autoptr (GPtrArray) paths = list_images (other_use);
  g_autoptr (Player) expected = play_with (element, property, PLAINEST);
  g_autoptr (Player) without = player_new (element, VIDEO);

  player_run (without);
  fail_unless (players_psnr (expected, without) < 45);
  for (guint i = 0; i < paths->len; i++) {
    g_autoptr (Player) player = play_with (element, property, paths->pdata[i]);

    fail_unless (isinf (players_psnr (player, expected)), "%s=%s: %f dB",
        property, (gchar *) paths->pdata[i], players_psnr (player, expected));
  }
}

GST_START_TEST (every_mask_file_gives_the_same_rays)
{
  assert_all_alike (masked_name (__i__), "location", "layer-");
}
GST_END_TEST;

GST_START_TEST (every_layer_file_gives_the_same_picture)
{
  g_autoptr (Player) player = player_new (element_name (__i__), VIDEO);
  g_autoptr (GPtrArray) properties = list_image_properties (player->element);

  for (guint i = 0; i < properties->len; i++)
    assert_all_alike (element_name (__i__), properties->pdata[i], "mask-");
}
GST_END_TEST;

GST_START_TEST (a_still_file_is_held_across_seeks)
{
  const gchar *paths[] = { PLAINEST, IMAGE_FOLDER "/rgb.jpg" };

  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++) {
    g_autoptr (Player) player = PLAYER (WHITE_SOURCE " ! " AT_30 TO_OUT STILL);

    g_object_set (player_get (player, "file"), "location", paths[i], NULL);
    player_set_state (player, GST_STATE_PAUSED);
    for (gint n = 1; n <= 4; n++) {
      player_seek (player, n % 2 ? 1 : -1, 5000 * n, 5000 * n + 500);
      player_run (player);
      player_set_state (player, GST_STATE_PAUSED);
      fail_unless (player_count (player) >= 15);
      for (guint frame = 0; frame < 15; frame++) {
        g_autoptr (Picture) picture = player_picture (player, frame);

        fail_unless (picture_at (picture, 12, 4)[0] == 1 &&
            picture_at (picture, 2, 4)[0] == 0);
      }
    }
  }
}
GST_END_TEST;

static Suite *
image_files_suite (void)
{
  Suite *suite = suite_create ("image-files");
  TCase *tcase = add_case (suite);

  add_for_masked (tcase, every_mask_file_gives_the_same_rays);
  add_for_elements (tcase, every_layer_file_gives_the_same_picture);
  add_for_masked (tcase, a_still_file_is_held_across_seeks);
  return suite;
}

GST_CHECK_MAIN (image_files);
