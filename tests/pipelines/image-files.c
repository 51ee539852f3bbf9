/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Masks and layers as people save them. make-images.py writes the files. */
#include "pipelines/knobs.h"
#include "pipelines/numbered.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <math.h>
#include <unistd.h>

/* The images' own size, since GL interpolates 16 bits more finely than 8. */
#define VIDEO                                                     \
  "videotestsrc pattern=solid-color foreground-color=0xffc0c0c0 " \
  "num-buffers=3 ! "                                              \
  "video/x-raw,format=RGBA,width=64,height=48,framerate=30/1" TO_OUT
#define STILL "filesrc name=file ! decodebin ! queue ! videoconvert ! MASK"
#define PLAINEST IMAGE_FOLDER "/rgb.png"
#define CUT_OUT IMAGE_FOLDER "/layer-cut-out.png"

static gboolean
has_webp_loader (void)
{
  return gdk_pixbuf_get_file_info (IMAGE_FOLDER "/location-lossless.webp", NULL,
             NULL) != NULL;
}

/* The paths of all but those that start with @other_use. */
static GPtrArray *
list_images (const gchar *other_use, gboolean for_pad)
{
  g_autoptr (GDir) folder = g_dir_open (IMAGE_FOLDER, 0, NULL);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  const gchar *name;

  while ((name = g_dir_read_name (folder))) {
    if (!g_str_has_prefix (name, other_use) &&
        !(for_pad && g_str_has_prefix (name, "location-")) &&
        (!g_str_has_suffix (name, ".webp") || has_webp_loader ()))
      g_ptr_array_add (paths, g_build_filename (IMAGE_FOLDER, name, NULL));
  }
  fail_unless_equals_int (paths->len,
      for_pad ? 14 : 49 + 8 * has_webp_loader ());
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
    const gchar *other_use, gboolean every_file)
{
  g_autoptr (GPtrArray) paths =
      list_images (other_use, g_str_equal (property, "location"));
  g_autoptr (Player) expected = play_with (element, property, PLAINEST);
  g_autoptr (Player) without = player_new (element, VIDEO);

  player_run (without);
  fail_unless (players_psnr (expected, without) < 45);
  for (guint i = 0; i < paths->len; i++) {
    if (!every_file && !g_str_has_suffix (paths->pdata[i], "grey-cut-out.png"))
      continue;

    g_autoptr (Player) player = play_with (element, property, paths->pdata[i]);
    fail_unless (isinf (players_psnr (player, expected)), "%s=%s: %f dB",
        property, (gchar *) paths->pdata[i], players_psnr (player, expected));
  }
}

GST_START_TEST (every_mask_file_gives_the_same_rays)
{
  assert_all_alike (masked_name (__i__), "location", "layer-",
      !ONLY_SMOKE_TESTS);
}
GST_END_TEST;

/* One element has both kinds of image, and all decode files alike. */
GST_START_TEST (every_layer_file_gives_the_same_picture)
{
  g_autoptr (Player) player = player_new (element_name (__i__), VIDEO);
  g_autoptr (GPtrArray) properties = list_image_properties (player->element);

  for (guint i = 0; i < properties->len; i++)
    assert_all_alike (element_name (__i__), properties->pdata[i],
        g_str_equal (properties->pdata[i], "mask-location") ? "layer-"
                                                            : "mask-",
        !ONLY_SMOKE_TESTS && element_takes_mask (element_name (__i__)));
}
GST_END_TEST;

GST_START_TEST (an_image_may_come_through_a_pipe)
{
  g_autofree gchar *bytes = NULL;
  gint ends[2];
  gsize size;

  fail_unless (g_file_get_contents (PLAINEST, &bytes, &size, NULL));
  fail_if (pipe (ends));
  fail_unless_equals_int (write (ends[1], bytes, size), size);
  close (ends[1]);

  g_autofree gchar *path = g_strdup_printf ("/dev/fd/%d", ends[0]);
  g_autoptr (Player) piped =
      play_with (masked_name (__i__), "mask-location", path);
  g_autoptr (Player) named =
      play_with (masked_name (__i__), "mask-location", PLAINEST);
  fail_unless (isinf (players_psnr (piped, named)));
  close (ends[0]);
}
GST_END_TEST;

GST_START_TEST (a_mask_file_means_what_it_would_on_the_pad)
{
  const gchar *settings[] = { "", "mask-invert=true", "mask-channel=alpha",
    "mask-channel=luma" };
  g_autoptr (Picture) photo = picture_load ("person-astronaut.jpg", 51, 37);

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (settings); i++) {
    g_autofree gchar *element =
        g_strdup_printf ("%s %s", masked_name (__i__), settings[i / 2]);

    for (gint n = 0; n < photo->width * photo->height; n++)
      photo->pixels[n][3] = i % 2 ? n % photo->width / 50.0 : 1;
    picture_save (photo, scratch_file ("mask.png"));

    g_autoptr (Player) on_pad =
        play_with (element, "location", scratch_file ("mask.png"));
    g_autoptr (Player) named =
        play_with (element, "mask-location", scratch_file ("mask.png"));
    fail_unless (isinf (players_psnr (named, on_pad)), "%s: %f dB", element,
        players_psnr (named, on_pad));
  }
}
GST_END_TEST;

GST_START_TEST (a_linked_pad_wins_over_a_mask_file)
{
  g_autofree gchar *element =
      g_strdup_printf ("%s mask-location=\"%s\"", masked_name (__i__), CUT_OUT);
  g_autoptr (Player) both = play_with (element, "location", PLAINEST);
  g_autoptr (Player) pad =
      play_with (masked_name (__i__), "location", PLAINEST);
  g_autoptr (Player) file =
      play_with (masked_name (__i__), "mask-location", CUT_OUT);

  fail_unless (isinf (players_psnr (both, pad)));
  fail_unless (players_psnr (both, file) < 45);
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
  add_for_masked (tcase, a_linked_pad_wins_over_a_mask_file);
  if (ONLY_SMOKE_TESTS)
    return suite;
  add_for_masked (tcase, an_image_may_come_through_a_pipe);
  add_for_masked (tcase, a_mask_file_means_what_it_would_on_the_pad);
  add_for_masked (tcase, a_still_file_is_held_across_seeks);
  return suite;
}

GST_CHECK_MAIN (image_files);
