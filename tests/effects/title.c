/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Godrays on video with alpha. */
#include "effects/scenes.h"

#define WIDTH 320
#define HEIGHT 180

/* A row of red strokes with soft ends, on a transparent ground of @hidden. */
static Picture *
red_title (gdouble hidden, gboolean premultiplied)
{
  Picture *title = scene_flat (WIDTH, HEIGHT, hidden);

  for (gint y = 0; y < HEIGHT; y++) {
    for (gint x = 0; x < WIDTH; x++) {
      const gboolean is_stroke = x >= 70 && x < 250 && x % 13 < 4;
      gdouble *pixel = picture_at (title, x, y);

      pixel[3] = is_stroke ? CLAMP (18 - abs (y - 90), 0, 3) / 3.0 : 0;
      for (gint c = 0; c < 3 && pixel[3] > 0; c++)
        pixel[c] = c > 0 ? 0 : premultiplied ? pixel[3] : 1;
    }
  }
  return title;
}

static Picture *
render (const gchar *settings, const Picture *title)
{
  g_autoptr (Rig) rig = rig_new ("%sgodrays %s", twin_prefix (), settings);

  return rig_render (rig, title, 0);
}

GST_START_TEST (red_letters_throw_red_rays_with_no_dark_fringe)
{
  g_autoptr (Picture) title = red_title (1, FALSE);
  g_autoptr (Picture) seen = render ("preset=title", title);
  gint n_lit = 0;

  for (gint i = 0; i < WIDTH * HEIGHT; i++) {
    const gdouble *pixel = seen->pixels[i];

    assert_near (MIN (pixel[3], title->pixels[i][3]), title->pixels[i][3],
        0.002);
    if (pixel[3] > 4.5 / 255) {
      assert_near (pixel[0], 1, 0.02);
      assert_near (pixel[1] + pixel[2], 0, 0.02);
    }
    n_lit += title->pixels[i][3] == 0 && pixel[3] > 0.1;
  }
  fail_unless (n_lit > WIDTH * HEIGHT / 5, "%d pixels", n_lit);
}
GST_END_TEST;

GST_START_TEST (a_title_of_one_color_is_no_flat_wall)
{
  g_autoptr (Picture) title = red_title (0, FALSE);
  g_autoptr (Picture) seen = render ("preset=auto alpha-mode=straight", title);

  fail_unless (scene_mean (seen, 3) - scene_mean (title, 3) > 0.04);
}
GST_END_TEST;

GST_START_TEST (hidden_color_never_shows)
{
  static const gchar *const settings[] = { "preset=title",
    "preset=title mix=0.5", "preset=title blend=darken",
    "threshold=0.1 softness=0 intensity=4", "preset=auto beams=0",
    "preset=auto alpha-mode=straight quality=fast" };
  g_autoptr (Picture) on_black = red_title (0, FALSE);
  g_autoptr (Picture) on_white = red_title (1, FALSE);
  g_autoptr (Picture) a = render (settings[__i__], on_black);
  g_autoptr (Picture) b = render (settings[__i__], on_white);

  /* Where alpha is kept, auto sees a flat wall, unless hidden white leaks. */
  fail_unless_equals_int (pictures_are_equal (a, on_black),
      g_str_equal (settings[__i__], "preset=auto beams=0"));
  for (gint i = 0; i < WIDTH * HEIGHT; i++) {
    for (gint c = 0; c < 4; c++)
      assert_near (a->pixels[i][c] * a->pixels[i][3],
          b->pixels[i][c] * b->pixels[i][3], 1e-9);
  }
}
GST_END_TEST;

GST_START_TEST (premultiplied_is_straight_times_alpha)
{
  static const gchar *const settings[] = { "preset=title",
    "preset=title blend=add intensity=6 mix=0.7", "preset=title blend=darken",
    "threshold=0.25 softness=0 intensity=4 light-y=0.5" };
  g_autofree gchar *straight =
      g_strconcat (settings[__i__], " alpha-mode=straight", NULL);
  g_autofree gchar *premultiplied =
      g_strconcat (settings[__i__], " alpha-mode=premultiplied", NULL);
  g_autoptr (Picture) title = red_title (0, FALSE);
  g_autoptr (Picture) weighted = red_title (0, TRUE);
  g_autoptr (Picture) a = render (straight, title);
  g_autoptr (Picture) b = render (premultiplied, weighted);

  fail_unless (scene_mean (b, 3) > 1.2 * scene_mean (title, 3));
  for (gint i = 0; i < WIDTH * HEIGHT; i++) {
    assert_near (a->pixels[i][3], b->pixels[i][3], 0.005);
    for (gint c = 0; c < 3; c++)
      assert_near (a->pixels[i][c] * a->pixels[i][3], b->pixels[i][c], 0.01);
  }
}
GST_END_TEST;

/* The light crosses a stroke every four frames. */
GST_START_TEST (a_sweep_behind_the_letters_does_not_strobe)
{
  g_autoptr (Rig) rig = rig_new ("%sgodrays preset=title", twin_prefix ());
  g_autoptr (Picture) title = red_title (0, FALSE);
  gdouble last = 0;

  for (gint frame = 0; frame < 30; frame++) {
    g_object_set (rig->element, "light-x", 0.35 + 0.01 * frame, NULL);

    g_autoptr (Picture) seen = rig_render (rig, title, FRAME_TIME (frame, 30));
    const gdouble added = scene_mean (seen, 3) - scene_mean (title, 3);
    if (frame > 0)
      assert_near (added / last, 1, 0.04);
    last = added;
  }
}
GST_END_TEST;

/* What the rays add to the alpha of a title of this @alpha. */
static gdouble
rays_of_title (Rig *rig, gdouble alpha, gint frame)
{
  g_autoptr (Picture) title = red_title (0, FALSE);

  for (gint i = 0; i < WIDTH * HEIGHT; i++)
    title->pixels[i][3] *= alpha;

  g_autoptr (Picture) seen = rig_render (rig, title, FRAME_TIME (frame, 10));
  return scene_mean (seen, 3) - scene_mean (title, 3);
}

GST_START_TEST (rays_fade_with_their_title)
{
  static const gchar *const settings[] = { "preset=auto,title",
    "preset=auto,title light-mode=track", "preset=auto alpha-mode=straight",
    "preset=title auto-intensity=true" };
  g_autoptr (Rig) rig =
      rig_new ("%sgodrays %s", twin_prefix (), settings[__i__]);
  const gdouble full = rays_of_title (rig, 1, 0);

  fail_unless (full > 0.04, "%g", full);
  for (gint frame = 1; frame < 25; frame++) {
    const gdouble alpha = MAX (1 - frame / 10.0, 0.03);
    const gdouble share = rays_of_title (rig, alpha, frame) / full;

    fail_unless (share > 0.5 * alpha && share < 2 * alpha, "%g at %g", share,
        alpha);
  }
}
GST_END_TEST;

/* With rays, without any, and where alpha is kept. */
GST_START_TEST (opacity_fades_a_title_and_its_rays)
{
  static const gchar *const settings[] = { "", "intensity=0",
    "alpha-mode=keep" };
  g_autoptr (Picture) title = red_title (0, FALSE);
  g_autofree gchar *opaque =
      g_strdup_printf ("preset=title %s", settings[__i__]);
  g_autofree gchar *faded = g_strdup_printf ("%s opacity=0.25", opaque);
  g_autoptr (Picture) before = render (opaque, title);
  g_autoptr (Picture) after = render (faded, title);

  for (gint i = 0; i < WIDTH * HEIGHT; i++) {
    assert_near (after->pixels[i][3],
        (__i__ < 2 ? 0.25 : 1) * before->pixels[i][3], 1.0 / 255);
    for (gint c = 0; c < 3 && after->pixels[i][3] > 0; c++)
      assert_near (after->pixels[i][c], before->pixels[i][c], 1.1 / 255);
  }
}
GST_END_TEST;

static Suite *
title_suite (void)
{
  Suite *suite = suite_create ("title");
  TCase *tests = tcase_create ("title");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, red_letters_throw_red_rays_with_no_dark_fringe);
  tcase_add_test (tests, a_title_of_one_color_is_no_flat_wall);
  tcase_add_loop_test (tests, hidden_color_never_shows, 0, 6);
  tcase_add_loop_test (tests, premultiplied_is_straight_times_alpha, 0, 4);
  tcase_add_test (tests, a_sweep_behind_the_letters_does_not_strobe);
  tcase_add_loop_test (tests, rays_fade_with_their_title, 0, 4);
  tcase_add_loop_test (tests, opacity_fades_a_title_and_its_rays, 0, 3);
  return suite;
}

GST_CHECK_MAIN (title);
