/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Prints the tables of docs/performance.md.
 *
 *   bench [TABLE...]             some of the tables, or all
 *   bench time FORMATS ELEMENT... any elements, each as one argument
 *
 * FORMATS is a list such as NV12,BGRx,NV12@720,P010_10LE/bt2100-pq. With
 * LIGHTFX_BENCH_AGAINST=FOLDER, the unit of the CPU's tables is the same case
 * from the plugins in that folder. */
#include "bench/contenders.h"

#include <gst/check/gstcheck.h>
#include <stdio.h>

#define N_ROUNDS 30
#define ONE " n-threads=1"

typedef struct {
  const gchar *description;
  ElementOptions options;
} Case;

static const Case main_cases[] = {
  { "nightgoggles preset=auto" },
  { "nightvision preset=auto" },
  { "godrays preset=auto" },
  { "nightgoggles" },
  { "nightvision" },
  { "godrays" },
  { "godrays", WITH_MASK },
};
static const gchar *const effects[] = { "nightgoggles", "nightvision",
  "godrays" };

static Contender *
enter (GPtrArray *contest, Contender *contender)
{
  if (contender)
    g_ptr_array_add (contest, contender);
  return contender;
}

static Contender *
enter_case (GPtrArray *contest, Case one, const gchar *more,
    const gchar *format, gint height, ElementOptions options)
{
  g_autofree gchar *description = g_strconcat (one.description, more, NULL);
  g_auto (GStrv) parts = g_strsplit (format, "/", 2);
  g_autofree gchar *fields =
      parts[1] ? g_strconcat ("colorimetry=", parts[1], NULL) : NULL;
  GstVideoInfo info = video_info (parts[0], height * 16 / 9, height, fields);
  const ElementOptions all = one.options | options;
  Contender *contender = enter (contest,
      (all & (IN_CHILD | OF_OTHER_BUILD | PORTABLE)
              ? child_contender
              : element_contender) (description, &info, all));

  if (contender) {
    g_free (contender->label);
    contender->label = g_strconcat (one.description,
        one.options & WITH_MASK ? ", with a mask" : "", NULL);
  }
  return contender;
}

static void
print_head (const gchar *first, const gchar *const columns[], gsize n_columns)
{
  printf ("| %s |", first);
  for (gsize i = 0; i < n_columns; i++)
    printf (" %s |", columns[i]);
  printf ("\n|---|");
  for (gsize i = 0; i < n_columns; i++)
    printf ("---|");
  printf ("\n");
}

/* Runs the contest, whose first contender is the unit, and prints the rest in
 * rows of @n_columns. */
static void
print_ratios (GPtrArray *contest, const gchar *title,
    const gchar *const columns[], gsize n_columns)
{
  contest_run (contest, N_ROUNDS);

  const Contender *first = contest->pdata[0];
  gdouble unit = contender_median (first);
  printf ("\n%s. In ms, and in units of %s (%.2f ms).\n\n", title, first->label,
      unit);
  print_head ("Case", columns, n_columns);
  for (gsize i = 1; i < contest->len; i += n_columns) {
    printf ("| %s |", ((Contender *) contest->pdata[i])->label);
    for (gsize column = 0; column < n_columns; column++) {
      gdouble time = contender_median (contest->pdata[i + column]);
      printf (" %.2f (%.1f) |", time, time / unit);
    }
    printf ("\n");
  }
}

/* @format may end in @HEIGHT. One thread is timed by the processor's clock,
 * which other programs disturb less. So is software GL with LP_NUM_THREADS=0.
 */
static Contender *
enter_cell (GPtrArray *contest, Case one, const gchar *format,
    ElementOptions options)
{
  g_auto (GStrv) parts = g_strsplit (format, "@", 2);
  const gboolean is_gl = g_str_has_prefix (one.description, "gl");
  const gboolean has_threads = strstr (one.description, "n-threads") ||
      (is_gl && g_strcmp0 (g_getenv ("LP_NUM_THREADS"), "0") != 0);
  Contender *cell = enter_case (contest, one, has_threads || is_gl ? "" : ONE,
      parts[0], parts[1] ? (gint) g_ascii_strtoll (parts[1], NULL, 10) : 1080,
      options | (has_threads ? 0 : CPU_TIME));

  if (!cell)
    g_error ("there is no %s", one.description);
  return cell;
}

static void
compare_formats (const gchar *title, const Case cases[], gsize n_cases,
    const gchar *const formats[], gsize n_formats, ElementOptions options)
{
  g_autoptr (GPtrArray) contest = contest_new ();
  g_autoptr (GPtrArray) units = g_ptr_array_new ();
  g_autoptr (GPtrArray) cells = g_ptr_array_new ();
  Contender *copy = enter (contest, copy_contender (1920, 1080));

  for (const Case *one = cases; one < cases + n_cases; one++) {
    for (gsize k = 0; k < n_formats; k++) {
      g_ptr_array_add (units,
          other_build ()
              ? enter_cell (contest, *one, formats[k], options | OF_OTHER_BUILD)
              : copy);
      /* Both builds get a process each, and so a heap that is alike. */
      g_ptr_array_add (cells,
          enter_cell (contest, *one, formats[k],
              options | (other_build () ? IN_CHILD : 0)));
    }
  }
  contest_run (contest, N_ROUNDS);

  if (other_build ())
    printf ("\n%s. In ms, and as a share of the other build's.\n\n", title);
  else
    printf ("\n%s. In ms, and in frame copies (%.2f ms).\n\n", title,
        contender_median (contest->pdata[0]));
  print_head ("Case", formats, n_formats);
  for (gsize row = 0; row < cells->len; row += n_formats) {
    printf ("| %s |", ((Contender *) cells->pdata[row])->label);
    for (gsize i = row; i < row + n_formats; i++)
      printf (" %.2f (%.2f) |", contender_median (cells->pdata[i]),
          contender_share (cells->pdata[i], units->pdata[i]));
    printf ("\n");
  }
}

static const gchar *const main_formats[] = { "NV12", "YUY2", "BGRx",
  "P010_10LE", "NV12@720" };

static void
cpu_table (void)
{
  compare_formats ("1080p, one thread", main_cases, G_N_ELEMENTS (main_cases),
      main_formats, G_N_ELEMENTS (main_formats), 0);
}

static void
portable_table (void)
{
  compare_formats ("1080p, one thread, AVX2 off", main_cases, 6, main_formats,
      1, PORTABLE);
}

static void
formats_table (void)
{
  static const gchar *const formats[] = { "I420", "Y444", "AYUV", "RGB", "RGBA",
    "I422_10LE", "ARGB64" };

  compare_formats ("1080p, one thread", main_cases, 6, formats,
      G_N_ELEMENTS (formats), 0);
}

static void
settings_table (void)
{
  static const Case cases[] = {
    { "nightgoggles lens-shape=none" },
    { "nightgoggles blur=0.002" },
    { "nightgoggles blur=0.05" },
    { "nightgoggles lens-radius=1 lens-edge=1 lens-color=0x80000000 mix=0.5" },
    { "nightgoggles keyframes=\"lens-radius 0:0.6 3:0.4; blur 0:0.003 "
      "3:0.02\"" },
    { "nightvision contrast=1.5 persistence=0.2" },
    { "nightvision contrast=0.5" },
    { "nightvision distortion=1 scale=3" },
    { "nightvision halo-size=0.001" },
    { "nightvision keyframes=\"distortion 0:0 3:0.5; contrast 0:1 3:3; seed "
      "0:0 3:999\"" },
    { "godrays" },
    { "godrays quality=fast" },
    { "godrays length=0.5" },
    { "godrays length=0.1" },
    { "godrays length=0.01" },
    { "godrays light-x=-0.2 light-y=-0.2" },
    { "godrays light-size=8" },
    { "godrays light-size=8 light-x=-2 light-y=-2" },
    { "godrays light-size=8 length=0.05" },
    { "godrays light-mode=track shimmer=0.5 blend=screen" },
    { "godrays keyframes=\"light-x 0:0 3:1; seed 0:0 3:999\"" },
  };

  compare_formats ("1080p, one thread", cases, G_N_ELEMENTS (cases),
      main_formats, 1, 0);
}

/* A Case for each preset. The twins share them, so the prefix only chooses the
 * element that runs it. */
static GArray *
preset_cases (const gchar *prefix)
{
  GArray *cases = g_array_new (FALSE, FALSE, sizeof (Case));

  for (gsize i = 0; i < G_N_ELEMENTS (effects); i++) {
    g_autoptr (GstElement) element =
        gst_object_ref_sink (gst_element_factory_make (effects[i], NULL));
    g_auto (GStrv) names = gst_preset_get_preset_names (GST_PRESET (element));

    for (gchar **name = names; *name; name++) {
      g_autofree gchar *description =
          g_strdup_printf ("%s%s preset=%s", prefix, effects[i], *name);
      Case one = { g_intern_string (description) };

      g_array_append_val (cases, one);
    }
  }
  return cases;
}

static void
presets_table (void)
{
  g_autoptr (GArray) cases = preset_cases ("");

  compare_formats ("1080p, one thread", (Case *) cases->data, cases->len,
      main_formats, 1, 0);
}

static void
scaling_table (void)
{
  static const gchar *const columns[] = { "1080p", "4K", "8K",
    "4K, two threads", "First frame", "After a resize" };
  g_autoptr (GPtrArray) contest = contest_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (effects); i++) {
    const Case one = { effects[i] };

    for (gint height = 1080; height <= 4320; height *= 2)
      enter_case (contest, one, ONE, "NV12", height, 0);
    enter_case (contest, one, " n-threads=2", "NV12", 2160, 0);
    enter_case (contest, one, ONE, "NV12", 1080, FIRST_FRAME);
    enter_case (contest, one, ONE, "NV12", 1080, RESIZING);
  }
  contest_run (contest, N_ROUNDS / 4);

  printf ("\nNV12 in ms, with ns a pixel or the gain over one thread. The last "
          "two are at 1080p.\n\n");
  print_head ("Element", columns, G_N_ELEMENTS (columns));
  for (gsize i = 0; i < G_N_ELEMENTS (effects); i++) {
    gdouble t[G_N_ELEMENTS (columns)];

    for (gsize column = 0; column < G_N_ELEMENTS (t); column++)
      t[column] =
          contender_median (contest->pdata[i * G_N_ELEMENTS (t) + column]);
    printf ("| %s |", effects[i]);
    for (gint size = 0; size < 3; size++)
      printf (" %.1f (%.2f) |", t[size],
          t[size] * 1e6 / (1920 * 1080 << 2 * size));
    printf (" %.1f (%.2f×) | %.1f | %.1f |\n", t[3], t[1] / t[3], t[4], t[5]);
  }
}

static void
peers_table (void)
{
  static const gchar *const filters[] = { "frei0r-filter-vignette",
    "frei0r-filter-glow", "fisheye" };
  static const gchar *const literal[] = { "nightgoggles", "nightvision noise=0",
    "godrays noise=0" };
  static const gchar *const columns[] = { "32-bit RGB" };
  GstVideoInfo info = video_info ("RGBA", 1920, 1080, NULL);
  g_autoptr (GPtrArray) contest = contest_new ();

  enter (contest, copy_contender (1920, 1080));
  for (gsize i = 0; i < G_N_ELEMENTS (filters); i++)
    enter_case (contest, (Case){ filters[i] }, "", "RGBA", 1080, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (literal); i++) {
    Contender *contender =
        enter (contest, reference_contender (literal[i], &info));

    g_free (contender->label);
    contender->label =
        g_strconcat (effects[i], " as the tests' reference", NULL);
  }
  print_ratios (contest, "1080p, one thread", columns, 1);
}

static gchar *
vision_graph (gint height)
{
  return g_strdup_printf ("format=gray,eq=contrast=1.3:brightness=0.05,split["
                          "plain][bright];"
                          "[bright]lut=c0='if(gt(val,215),255,0)',gblur=sigma=%"
                          "d[halo];[plain][halo]blend=all_mode=screen,"
                          "noise=alls=20:allf=t,lenscorrection=k1=0.1:i="
                          "bilinear,vignette,format=yuv420p,lutyuv=u=80:v=70",
      height / 80);
}

static gchar *
rays_graph (gint width, gint height)
{
  GString *graph = g_string_new (
      "split[video][light];[light]format=gray,scale=iw/2:ih/2:flags=bilinear,"
      "lut=c0='clip((val-128)*2.5,0,255)'");

  for (gint pass = 0; pass < 7; pass++) {
    gint kept = 1000 - (350 >> pass);

    g_string_append_printf (graph,
        ",split[a%d][b%d];[b%d]crop=iw*%d/1000:ih*%d/1000:(iw-ow)/2:(ih-oh)/4,"
        "scale=%d:%d:flags=bilinear,setsar=1[c%d];[a%d]setsar=1[d%d];[d%d][c%d]"
        "blend=all_mode=average",
        pass, pass, pass, kept, kept, width / 2, height / 2, pass, pass, pass,
        pass, pass);
  }
  g_string_append_printf (graph,
      ",scale=%d:%d:flags=bilinear,format=yuv420p[rays];[video]setsar=1[plain];"
      "[plain][rays]blend=c0_mode=screen",
      width, height);
  return g_string_free (graph, FALSE);
}

static void
ffmpeg_table (void)
{
  static const gchar *const columns[] = { "ffmpeg night vision",
    "nightvision preset=auto", "nightvision", "ffmpeg rays",
    "godrays preset=auto", "godrays" };
  static const gint heights[] = { 720, 1080, 2160 };

  printf ("\nI420, CPU time in ms on one thread, and how many times less than "
          "ffmpeg's graph.\n\n");
  print_head ("Height", columns, G_N_ELEMENTS (columns));
  for (gsize i = 0; i < G_N_ELEMENTS (heights); i++) {
    const gint height = heights[i], width = height * 16 / 9;
    g_autofree gchar *vision = vision_graph (height),
                     *rays = rays_graph (width, height);
    g_autoptr (GPtrArray) contest = contest_new ();

    if (!enter (contest, ffmpeg_contender (columns[0], vision, width, height)))
      return;
    for (gint k = 1; k < 3; k++)
      enter_case (contest, (Case){ columns[k] }, ONE, "I420", height, CPU_TIME);
    enter (contest, ffmpeg_contender (columns[3], rays, width, height));
    for (gint k = 4; k < 6; k++)
      enter_case (contest, (Case){ columns[k] }, ONE, "I420", height, CPU_TIME);
    contest_run (contest, N_ROUNDS);

    printf ("| %d |", height);
    for (guint k = 0; k < contest->len; k++) {
      const gdouble theirs = contender_median (contest->pdata[k - k % 3]);
      const gdouble time = contender_median (contest->pdata[k]);

      if (k % 3 == 0)
        printf (" %.1f |", time);
      else
        printf (" %.2f (%.1f×) |", time, theirs / time);
    }
    printf ("\n");
  }
}

static void
gl_table (void)
{
  static const Case cases[] = {
    { "glcolorbalance saturation=0.5" },
    { "glnightgoggles" },
    { "glnightgoggles blur=0.05" },
    { "glnightvision auto-gain=false halo=0" },
    { "glnightvision" },
    { "glgodrays" },
    { "glgodrays", WITH_MASK },
    { "glgodrays length=0.1" },
    { "glgodrays light-size=8" },
    { "literal-nightgoggles.frag" },
    { "literal-nightvision.frag" },
    { "literal-godrays.frag" },
  };
  static const gchar *const columns[] = { "RGBA" };
  g_autofree gchar *renderer = gl_renderer_name ();
  g_autoptr (GPtrArray) contest = contest_new ();

  if (!renderer) {
    printf ("\nThere is no GL to time.\n");
    return;
  }

  gboolean software =
      strstr (renderer, "llvmpipe") || strstr (renderer, "softpipe");
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    enter_case (contest, cases[i], "", "RGBA", 1080, 0);

  g_autoptr (GArray) presets = preset_cases ("gl");
  for (guint i = 0; i < presets->len; i++)
    enter_case (contest, g_array_index (presets, Case, i), "", "RGBA", 1080, 0);

  g_autofree gchar *title =
      g_strdup_printf ("1080p with upload and download, on %s%s", renderer,
          software ? " (software)" : "");
  print_ratios (contest, title, columns, 1);
}

static void
time_elements (const gchar *format_list, gchar **descriptions)
{
  g_auto (GStrv) formats = g_strsplit (format_list, ",", -1);
  g_autoptr (GArray) cases = g_array_new (FALSE, FALSE, sizeof (Case));

  for (; *descriptions; descriptions++)
    g_array_append_vals (cases, &(Case){ *descriptions }, 1);
  compare_formats ("1080p", &g_array_index (cases, Case, 0), cases->len,
      (const gchar *const *) formats, g_strv_length (formats), 0);
}

static gchar **arguments;

GST_START_TEST (print_tables)
{
  static const struct {
    const gchar *name;
    void (*print) (void);
  } tables[] = {
    { "cpu", cpu_table },
    { "ffmpeg", ffmpeg_table },
    { "portable", portable_table },
    { "formats", formats_table },
    { "settings", settings_table },
    { "presets", presets_table },
    { "scaling", scaling_table },
    { "peers", peers_table },
    { "gl", gl_table },
  };

  if (g_strv_length (arguments) == 4 && g_str_equal (arguments[0], "serve")) {
    serve_frames (arguments + 1);
    return;
  }
  if (g_strv_length (arguments) > 2 && g_str_equal (arguments[0], "time"))
    time_elements (arguments[1], arguments + 2);
  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++) {
    if (!arguments[0] ||
        g_strv_contains ((const gchar *const *) arguments, tables[i].name))
      tables[i].print ();
    (void) fflush (stdout);
  }
}
GST_END_TEST;

/* The tests' rig works only inside a test. */
int
main (int argc, char **argv)
{
  gst_check_init (&argc, &argv);
  arguments = argv + 1;

  Suite *suite = suite_create ("bench");
  TCase *tests = tcase_create ("bench");
  suite_add_tcase (suite, tests);
  tcase_add_test (tests, print_tables);

  SRunner *runner = srunner_create (suite);
  srunner_set_fork_status (runner, CK_NOFORK);
  srunner_run_all (runner,
      g_strcmp0 (argv[1], "serve") ? CK_NORMAL : CK_SILENT);

  gint n_failed = srunner_ntests_failed (runner);
  srunner_free (runner);
  return n_failed;
}
