/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "bench/contest.h"

#include <math.h>
#include <time.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

static gdouble
read_clock (clockid_t clock)
{
  struct timespec time;

  clock_gettime (clock, &time);
  return (gdouble) time.tv_sec * 1e3 + (gdouble) time.tv_nsec / 1e6;
}

gdouble
now_ms (void)
{
  return read_clock (CLOCK_MONOTONIC);
}

gdouble
cpu_ms (void)
{
  return read_clock (CLOCK_PROCESS_CPUTIME_ID);
}

gpointer
contender_new (gsize size, gchar *label, gdouble (*run) (Contender *),
    void (*clear) (Contender *))
{
  Contender *contender = g_malloc0 (size);

  *contender = (Contender){ label, run, clear, 1,
    g_array_new (FALSE, FALSE, sizeof (gdouble)) };
  return contender;
}

static void
free_contender (gpointer data)
{
  Contender *contender = data;

  contender->clear (contender);
  g_array_unref (contender->times);
  g_free (contender->label);
  g_free (contender);
}

static gint
compare_times (gconstpointer a, gconstpointer b)
{
  return (*(const gdouble *) a > *(const gdouble *) b) -
      (*(const gdouble *) a < *(const gdouble *) b);
}

static gdouble
median_of (GArray *values)
{
  g_autoptr (GArray) sorted = g_array_copy (values);

  g_array_sort (sorted, compare_times);
  return g_array_index (sorted, gdouble, sorted->len / 2);
}

gdouble
contender_median (const Contender *contender)
{
  return median_of (contender->times);
}

gdouble
contender_share (const Contender *contender, const Contender *unit)
{
  g_autoptr (GArray) shares = g_array_copy (contender->times);

  g_assert_cmpuint (shares->len, ==, unit->times->len);
  for (guint i = 0; i < shares->len; i++)
    g_array_index (shares, gdouble, i) /=
        g_array_index (unit->times, gdouble, i);
  return median_of (shares);
}

GPtrArray *
contest_new (void)
{
  return g_ptr_array_new_with_free_func (free_contender);
}

void
contest_run (GPtrArray *contest, gint n_rounds)
{
  /* A turn is a few frames, of which the first only warms the contender up. */
  const gint turn = 5;

  for (gint round = 0; round < n_rounds; round++) {
    for (guint i = 0; i < contest->len; i++) {
      Contender *contender = contest->pdata[i];
      gboolean slow = contender->every > 1;

      for (gint frame = 0;
           frame < (slow ? 1 : turn) && round % contender->every == 0;
           frame++) {
        gdouble time = contender->run (contender);

        if (frame > 0 || slow)
          g_array_append_val (contender->times, time);
      }
    }
  }
}

#ifdef __x86_64__
__attribute__ ((target ("clflushopt"))) static void
flush_lines (const guint8 *data, gsize size)
{
  for (gsize i = 0; i < size; i += 64)
    _mm_clflushopt ((void *) (data + i));
  _mm_mfence ();
}
#endif

void
evict (gconstpointer data, gsize size)
{
#ifdef __x86_64__
  flush_lines (data, size);
#elif defined(__aarch64__)
  for (gsize i = 0; i < size; i += 64)
    __asm__ volatile("dc civac, %0" ::"r"((const guint8 *) data + i)
                     : "memory");
  __asm__ volatile("dsb sy" ::: "memory");
#endif
}

/* In steps of 8 bits. */
#define NOISE_DEVIATION 2

static void
slide_band (const GstVideoFrame *frame, gint pixels)
{
  for (guint plane = 0; plane < GST_VIDEO_FRAME_N_PLANES (frame); plane++) {
    const gint c = (gint) plane,
               height = GST_VIDEO_FRAME_COMP_HEIGHT (frame, c);
    const gsize stride = GST_VIDEO_FRAME_PLANE_STRIDE (frame, plane);
    const gsize shift = (gsize) (pixels >> frame->info.finfo->w_sub[c]) *
        GST_VIDEO_FRAME_COMP_PSTRIDE (frame, c);
    guint8 *band = (guint8 *) frame->data[plane] + stride * (height * 2 / 3);

    memmove (band, band + shift, stride * (height / 6));
  }
}

static void
add_noise (const GstVideoFrame *frame, guint32 seed)
{
  const gint depth = GST_VIDEO_FRAME_COMP_DEPTH (frame, 0);
  /* The sum of four random bytes is nearly Gaussian, with this deviation. */
  const gdouble scale = ldexp (NOISE_DEVIATION, depth - 8) / 147.8;
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);

  for (gint y = 0; y < frame->info.height; y++) {
    for (gint x = 0; x < frame->info.width; x++) {
      const guint32 bytes = g_rand_int (random);
      const guint32 pairs = (bytes & 0xff00ff) + (bytes >> 8 & 0xff00ff);
      const gdouble noise = ((pairs & 0xffff) + (pairs >> 16) - 510.0) * scale;

      for (gint c = 0; c < (GST_VIDEO_INFO_IS_RGB (&frame->info) ? 3 : 1); c++)
        frame_set_sample (frame, c, x, y,
            frame_sample (frame, c, x, y) + noise);
    }
  }
}

GstBuffer *
clip_frame (const GstVideoInfo *info, gint index)
{
  static GData *clips;
  g_autofree gchar *name = g_strdup_printf ("%s %dx%d",
      GST_VIDEO_INFO_NAME (info), info->width, info->height);
  GstBuffer **frames = g_datalist_get_data (&clips, name);

  if (!frames) {
    g_autoptr (Picture) photo =
        picture_load ("night-bridge-lamps.jpg", info->width, info->height);
    g_autoptr (GstBuffer) still = picture_encode (photo, info);

    frames = g_new (GstBuffer *, CLIP_FRAMES);
    g_datalist_set_data (&clips, name, frames);
    for (gint i = 0; i < CLIP_FRAMES; i++) {
      GstVideoFrame frame;

      frames[i] = gst_buffer_copy_deep (still);
      g_assert_true (
          gst_video_frame_map (&frame, info, frames[i], GST_MAP_READWRITE));
      slide_band (&frame, 4 * MIN (i, CLIP_FRAMES - i));
      add_noise (&frame, i);
      gst_video_frame_unmap (&frame);
    }
  }
  return frames[index % CLIP_FRAMES];
}

typedef struct {
  Contender contender;
  guint8 *from, *to;
  gsize size;
} Copy;

static gdouble
run_copy (Contender *contender)
{
  Copy *self = (Copy *) contender;

  evict (self->from, self->size);
  evict (self->to, self->size);

  gdouble start = now_ms ();
  memcpy (self->to, self->from, self->size);
  return now_ms () - start;
}

static void
clear_copy (Contender *contender)
{
  g_free (((Copy *) contender)->from);
  g_free (((Copy *) contender)->to);
}

Contender *
copy_contender (gint width, gint height)
{
  Copy *self = contender_new (sizeof (Copy), g_strdup ("frame copy"), run_copy,
      clear_copy);

  self->size = (gsize) 4 * width * height;
  self->from = memset (g_malloc (self->size), 1, self->size);
  self->to = memset (g_malloc (self->size), 2, self->size);
  return &self->contender;
}
