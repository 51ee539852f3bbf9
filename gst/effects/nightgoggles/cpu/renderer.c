/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightgoggles/cpu/lens.h"
#include "kernels/blur.h"
#include "kernels/context.h"

#include "blur-orc.h"
#include "pixels-orc.h"

/* What is seen can be many times white until the rim fades it, so its words
 * are scaled to a headroom: white is 0xff00 / headroom. */
#define MAX_HEADROOM 127.5f
#define SCALE_FOR(headroom) (512 * (headroom))

/* So many rows share their runs. */
#define ROWS_PER_PLAN 4

typedef struct {
  LfxLens lens;
  LfxBlur blur;

  const LfxCpuContext *context;
  const LfxGogglesParams *params;
  guint16 tint[3][4];
  gint scale;
} Goggles;

/* goggles_seen is linear, so trying it on black and on each primary gives the
 * matrix that the kernel applies. */
static void
prepare_tint (Goggles *self)
{
  const LfxGogglesParams *p = self->params;
  float matrix[3][4], headroom = 1;

  for (gint out = 0; out < 3; out++) {
    float sum = 0;

    for (gint in = 0; in < 4; in++) {
      float soft[4] = { 0 };

      soft[in] = (float) p->gain;
      matrix[out][in] = goggles_seen (soft[out],
          lfx_luma (soft[0], soft[1], soft[2]), (float) p->saturation,
          (float) p->glow, lfx_color_channel (p->glow_color, out),
          in == 3 ? lfx_color_channel (p->vision_color, out) : 0);
      sum += matrix[out][in];
    }
    headroom = CLAMP (sum, headroom, MAX_HEADROOM);
  }

  self->scale = (gint) ceilf (SCALE_FOR (headroom));
  headroom = (float) self->scale / SCALE_FOR (1);
  for (gint out = 0; out < 3; out++) {
    for (gint in = 0; in < 3; in++)
      self->tint[out][in] = lfx_fraction (matrix[out][in] / headroom);
    self->tint[out][3] = (guint16) lroundf (0xff00 * matrix[out][3] / headroom);
  }
}

static void
read_input (gconstpointer data, const LfxAccess *input, gint y, LfxSpan columns,
    const LfxRow *row)
{
  lfx_read_row (input, y, columns, row);
}

static void
tint_cells (gconstpointer data, const LfxKernels *kernels,
    guint16 *const out[3], guint16 *const in[3], gint n)
{
  const Goggles *self = data;

  for (gint c = 0; c < 3; c++)
    kernels->tint (out[c], in, self->tint[c], n);
}

static LfxSpan
lens_extent (gconstpointer data, LfxSpan rows)
{
  return lfx_lens_extent (&((const Goggles *) data)->lens, rows);
}

static const LfxBlurHooks blur_hooks = { 3, read_input, tint_cells,
  lens_extent };

typedef struct {
  const Goggles *goggles;
  const LfxKernels *kernels;
  LfxBlurReader seen;
  LfxRow lens_color;
  guint16 *cover, *plain;
} Painter;

/* @bytes holds the input, unless the lens colour is opaque. */
static void
paint_outside (const Painter *painter, gint c, guint8 *bytes, gint n)
{
  guint color = painter->goggles->params->lens_color;
  gint opacity = (gint) lroundf (256 * lfx_color_channel (color, 3));

  if (opacity == 256)
    memset (bytes, lfx_color_byte (color, c), n);
  else
    lfx_orc_mix_bytes (bytes, painter->lens_color.channel[c], 256 - opacity,
        opacity, n);
}

static void
paint_run (const Painter *painter, const LfxRow *row, gint y, LfxRun run)
{
  const Goggles *self = painter->goggles;
  const LfxBlurReader *seen = &painter->seen;
  const gint x = run.columns.start, n = run.columns.end - x;
  const LfxZone zone = run.zone;

  if (zone == LFX_ZONE_RIM)
    lfx_lens_cover (&self->lens, y, run.columns, painter->cover);

  for (gint c = 0; c < 3; c++) {
    guint8 *bytes = row->channel[c] + x;

    if (zone == LFX_ZONE_OUTSIDE) {
      paint_outside (painter, c, bytes, n);
    } else if (zone == LFX_ZONE_INSIDE) {
      if (self->params->active)
        painter->kernels->draw_rows (bytes, seen->upper[c] + x,
            seen->lower[c] + x, seen->toward_lower, self->scale, n);
    } else if (self->params->active) {
      paint_outside (painter, c, bytes, n);
      painter->kernels->draw_rows_masked (bytes, seen->upper[c] + x,
          seen->lower[c] + x, painter->cover + x, seen->toward_lower,
          self->scale, n);
    } else {
      lfx_orc_widen (painter->plain, bytes, n);
      paint_outside (painter, c, bytes, n);
      painter->kernels->draw_rows_masked (bytes, painter->plain, painter->plain,
          painter->cover + x, 0, SCALE_FOR (1), n);
    }
  }
}

static void
paint_band (gconstpointer data, gint band, LfxWorker *worker)
{
  const Goggles *self = data;
  const LfxGogglesParams *params = self->params;
  const gint width = self->context->frame->width;
  gboolean shows_input =
      !params->active || lfx_color_byte (params->lens_color, 3) < 255;
  Painter painter = { self, worker->kernels };
  LfxStrip strip;

  lfx_strip_init (&strip, self->context, worker, band);
  painter.cover = lfx_worker_row (worker, guint16, width);
  painter.plain = lfx_worker_row (worker, guint16, width);
  painter.lens_color = lfx_row_take (worker, width);
  for (gint c = 0; c < 3; c++)
    memset (painter.lens_color.channel[c],
        lfx_color_byte (params->lens_color, c), width);
  if (params->active)
    lfx_blur_reader_init (&painter.seen, &self->blur, worker);

  LfxRun *runs = lfx_worker_row (worker, LfxRun, width / 32);
  gboolean surrounded = !shows_input &&
      lfx_strip_set_surround (&strip, worker, params->lens_color);
  gint n_runs = 0;

  while (lfx_strip_next (&strip)) {
    if (strip.y % ROWS_PER_PLAN == 0) {
      LfxSpan rows = { strip.y, strip.y + ROWS_PER_PLAN };

      if (surrounded)
        strip.columns = lfx_lens_extent (&self->lens, rows);
      n_runs = lfx_lens_find_runs (&self->lens, rows, strip.columns, runs);
    }
    if (shows_input)
      lfx_strip_read (&strip);
    for (gint y = strip.y; y < strip.y + strip.n_rows; y++) {
      if (params->active)
        lfx_blur_reader_seek (&painter.seen, y);
      for (gint i = 0; i < n_runs; i++)
        paint_run (&painter, &strip.rows[y - strip.y], y, runs[i]);
    }
    lfx_strip_write (&strip);
  }
}

static void
render (gpointer state, const LfxCpuContext *context)
{
  Goggles *self = state;

  self->context = context;
  self->params = (const LfxGogglesParams *) context->frame->params;
  lfx_lens_prepare (&self->lens, context->frame);

  if (self->params->active) {
    LfxBlurPlan plan;

    prepare_tint (self);
    lfx_goggles_plan_blur (&plan, context->frame);
    lfx_blur_gather (&self->blur, &plan, &context->input, context->workers,
        &blur_hooks, self);
  }
  lfx_workers_run (context->workers, lfx_count_bands (context->frame->height),
      paint_band, self);
}

static void
release (gpointer state)
{
  Goggles *self = state;

  lfx_lens_release (&self->lens);
  lfx_blur_release (&self->blur);
}

const LfxCpuRenderer lfx_nightgoggles_cpu = { &lfx_nightgoggles,
  sizeof (Goggles), render, release };
