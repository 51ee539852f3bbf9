/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "pixels/hdr.h"

#include "core/hdr-math.h"
#include "pixels/pack.h"
#include "pixels/recode.h"
#include "pixels/unpack.h"

#include "hdr-kernels.h"
#include "rows-kernels.h"

/* The fraction that undoes lfx_hdr_fill_words. */
#define NARROW 0xff01

typedef struct {
  const LfxCpuContext *context;
  LfxPicture working;
  LfxRecoding there, back;
} Jobs;

/* One worker's access to the video. */
typedef struct {
  LfxUnpacker unpacker;
  LfxRow row;
  const guint16 *words[4]; /* as they were unpacked */
  const guint16 *pixels[4]; /* a word for each pixel, with padding */
} Video;

static float
value_of_signal (float signal, float white)
{
  return white * lfx_hdr_value (signal, white);
}

static float
signal_of_value (float value, float white)
{
  return lfx_hdr_signal (value / white, white);
}

static gboolean
reserve_working (LfxPicture *working, LfxPlane *plane,
    const LfxCpuContext *context)
{
  const LfxPicture *video = &context->input;
  const GstVideoFormat format = video->is_rgb ? GST_VIDEO_FORMAT_ARGB64
      : video->has_alpha                      ? GST_VIDEO_FORMAT_AYUV64
                                              : GST_VIDEO_FORMAT_Y444_16LE;
  const gboolean is_planar = format == GST_VIDEO_FORMAT_Y444_16LE;
  const gint width = lfx_padded (video->width);

  if (!lfx_plane_reserve (plane, context->owner, (is_planar ? 3 : 4) * width,
          video->height, sizeof (guint16)))
    return FALSE;

  *working = lfx_picture_in_format (video, format);
  for (gint c = 0; c < 3; c++) {
    working->data[c] =
        plane->data + (is_planar ? sizeof (guint16) * c * width : 0);
    working->stride[c] = plane->stride;
  }
  return TRUE;
}

/* Deep RGB and alpha fill their words, where YUV is only shifted up. */
static gboolean
is_widened (const LfxPicture *video, gint c)
{
  return !video->is_deep && (video->is_rgb || c == 3);
}

static gboolean
is_subsampled (const LfxPicture *video, gint c)
{
  return video->w_sub && c > 0;
}

static gint
count_components (const LfxPicture *video)
{
  return video->has_alpha ? 4 : 3;
}

static void
video_init (Video *self, LfxWorker *worker, const LfxPicture *picture)
{
  lfx_unpacker_init (&self->unpacker, worker, picture);
  self->row = lfx_row_take (worker, picture->width);
}

/* For a band's rows in turn, so that a pair can share its chroma. */
static void
video_read (Video *self, gint y)
{
  const LfxPicture *video = self->unpacker.picture;
  const gint n = video->width;
  const gboolean has_chroma = !(y & video->h_sub);

  lfx_unpack (&self->unpacker, y, (LfxSpan){ 0, n },
      has_chroma ? LFX_UNPACK_ALL : LFX_UNPACK_LUMA, self->words);
  for (gint c = 0; c < (has_chroma ? count_components (video) : 1); c++) {
    guint16 *row = self->row.channel[c];

    self->pixels[c] = row;
    if (is_subsampled (video, c))
      lfx_rows_interleave (row, self->words[c], self->words[c],
          lfx_picture_count_chroma (video, n));
    else if (is_widened (video, c))
      lfx_hdr_fill_words (row, self->words[c], n);
    else if (n == lfx_padded (n) && c < 3)
      self->pixels[c] = self->words[c];
    else
      memcpy (row, self->words[c], n * sizeof *row);
  }
}

static void
store_packed (const LfxPicture *working, gint y, const LfxRow *row,
    guint16 *const halves[2])
{
  const gint n = lfx_padded (working->width);
  const guint16 *slots[4];

  for (gint c = 0; c < 4; c++)
    slots[working->slots[c]] = row->channel[c];
  for (gint i = 0; i < 2; i++)
    lfx_rows_interleave (halves[i], slots[i], slots[i + 2], n);
  lfx_rows_interleave (lfx_picture_locate (working, 0, 0, y), halves[0],
      halves[1], 2 * n);
}

static void
make_working_band (gconstpointer data, gint band, LfxWorker *worker)
{
  const Jobs *jobs = data;
  const LfxPicture *working = &jobs->working;
  const LfxSpan rows = lfx_band_rows (band, working->height);
  const gboolean is_planar = working->layout == LFX_LAYOUT_PLANAR;
  guint16 *halves[2];
  Video video;

  video_init (&video, worker, &jobs->context->input);
  for (gint i = 0; i < 2; i++)
    halves[i] = lfx_worker_row (worker, guint16, 2 * working->width);
  if (!lfx_worker_is_ready (worker))
    return;

  for (gint y = rows.start; y < rows.end; y++) {
    LfxRow out = video.row;

    for (gint c = 0; c < 3 && is_planar; c++)
      out.channel[c] = lfx_picture_locate (working, c, 0, y);
    video_read (&video, y);
    lfx_recode (out.channel, video.pixels, &jobs->there, working->width);
    if (!is_planar)
      store_packed (working, y, &out, halves);
  }
}

/* Leaves in @row what the video's row @y becomes, with a word for each pixel.
 */
static void
find_result (const Jobs *jobs, Video *video, const LfxUnpacker *working, gint y,
    const LfxRow *row)
{
  const LfxPicture *picture = &jobs->context->input;
  const gint n = picture->width;
  const guint16 *drawn[4];

  video_read (video, y);
  lfx_unpack (working, y, (LfxSpan){ 0, n }, LFX_UNPACK_ALL, drawn);
  lfx_recode_changes (row->channel, video->pixels, drawn, &jobs->there,
      &jobs->back, n);
  if (picture->has_alpha)
    memcpy (row->channel[3], drawn[3], n * sizeof *drawn[3]);

  for (gint c = 0; c < count_components (picture); c++) {
    if (is_widened (picture, c))
      lfx_rows_scale (row->channel[c], row->channel[c], NARROW, lfx_padded (n));
    /* The last pixel of an odd width is its own partner in chroma. */
    row->channel[c][n] = row->channel[c][n - 1];
  }
}

static void
bring_back_band (gconstpointer data, gint band, LfxWorker *worker)
{
  const Jobs *jobs = data;
  const LfxPicture *picture = &jobs->context->input;
  const LfxSpan rows = lfx_band_rows (band, picture->height);
  const gint n = picture->width;
  const LfxRow results[2] = { lfx_row_take (worker, n),
    lfx_row_take (worker, n) };
  const LfxRow differences = lfx_row_take (worker, n);
  LfxUnpacker working;
  LfxPacker packer;
  Video video;

  video_init (&video, worker, picture);
  lfx_unpacker_init (&working, worker, &jobs->working);
  lfx_packer_init (&packer, worker, picture, &jobs->context->output);
  if (!lfx_worker_is_ready (worker))
    return;

  for (gint y = rows.start; y < rows.end; y++) {
    const LfxRow *result = &results[y & picture->h_sub];
    const gboolean ends_chroma =
        !picture->h_sub || y % 2 == 1 || y + 1 == rows.end;
    LfxCodes codes = { .adds = TRUE, .gain = LFX_PACK_UNITY };

    find_result (jobs, &video, &working, y, result);
    for (gint c = 0; c < (ends_chroma ? count_components (picture) : 1); c++) {
      const guint16 *after = result->channel[c];
      gint length = n;

      if (is_subsampled (picture, c)) {
        length = lfx_picture_count_chroma (picture, n);
        lfx_rows_halve_both_ways (differences.channel[3], results[0].channel[c],
            after, lfx_padded (length));
        after = differences.channel[3];
      }
      lfx_hdr_codes_from_difference (differences.channel[c], after,
          video.words[c], length);
      codes.codes[c] = differences.channel[c];
    }
    lfx_pack (&packer, y, (LfxSpan){ 0, n }, &codes);
  }
}

void
lfx_hdr_render (LfxPlane *plane, const LfxCpuRenderer *renderer, gpointer state,
    const LfxCpuContext *context)
{
  LfxCpuContext on_working = *context;
  Jobs jobs = { context };

  if (!reserve_working (&jobs.working, plane, context))
    return;
  jobs.there = lfx_recoding_make (&jobs.working, value_of_signal);
  jobs.back = lfx_recoding_make (&jobs.working, signal_of_value);
  on_working.input = on_working.output = jobs.working;

  lfx_cpu_context_run_bands (context, make_working_band, &jobs);
  renderer->render (state, &on_working);
  lfx_cpu_context_run_bands (context, bring_back_band, &jobs);
}
