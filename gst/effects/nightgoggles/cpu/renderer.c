/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightgoggles/cpu/view.h"
#include "pixels/luma-grid.h"
#include "pixels/strip.h"

#include "goggles-kernels.h"
#include "rows-kernels.h"

/* So many rows share their runs. */
#define ROWS_PER_PLAN 4

typedef struct {
  const LfxCpuContext *context;
  const LfxGogglesParams *params;
  LfxGogglesState frame_state;
  LfxLens lens;
  LfxView view;
  gboolean has_view; /* else the lenses show the input */
  gdouble opacity; /* of the border */
  guint16 border[3]; /* its levels, times that */
} Goggles;

typedef struct {
  const Goggles *goggles;
  LfxStrip strip;
  LfxBlurReader view;
  LfxRow input;
  guint16 *inside, *covers[2];
} Painter;

static void
paint_view (const Painter *painter, gint i, LfxRun run)
{
  const Goggles *self = painter->goggles;
  const LfxBlurReader *view = &painter->view;
  const gint x = run.columns.start,
             n = lfx_padded (lfx_span_length (run.columns));
  const gint factor = self->view.factor, white = LFX_LEVEL_ONE / factor;

  for (gint c = 0; c < 3; c++) {
    guint16 *levels = painter->strip.rows[i].channel[c] + x;

    if (run.zone == LFX_ZONE_INSIDE && view->toward_lower == 0)
      lfx_goggles_show_row (levels, view->upper[c] + x, white, factor, n);
    else if (run.zone == LFX_ZONE_INSIDE)
      lfx_goggles_show_view (levels, view->upper[c] + x, view->lower[c] + x,
          view->toward_lower, white, factor, n);
    else
      lfx_goggles_show_rim (levels, view->upper[c] + x, view->lower[c] + x,
          painter->inside + x, view->toward_lower, white, factor,
          self->border[c], n);
  }
}

/* Leaves what goes over the input in the strip, and what it covers. */
static void
paint_rim (const Painter *painter, gint i, LfxRun run)
{
  const Goggles *self = painter->goggles;
  const gint x = run.columns.start,
             n = lfx_padded (lfx_span_length (run.columns));
  const gint y = painter->strip.y + i;
  guint16 *const *levels = painter->strip.rows[i].channel;
  guint16 *cover = painter->covers[i] + x;

  lfx_lens_find_inside (&self->lens, y, run.columns, painter->inside);
  if (!self->has_view) {
    lfx_goggles_weigh_outside (cover, painter->inside + x,
        lfx_fraction (self->opacity), 0, n);
    for (gint c = 0; c < 3; c++)
      lfx_goggles_weigh_outside (levels[c] + x, painter->inside + x,
          self->border[c], 0, n);
    return;
  }

  paint_view (painter, i, run);
  if (self->opacity < 1) {
    lfx_goggles_weigh_outside (cover, painter->inside + x,
        lfx_fraction (1 - self->opacity), 0xffff, n);
    lfx_read_rgb (&painter->strip.writer.reader, y, run.columns, 1,
        &painter->input);
    for (gint c = 0; c < 3; c++)
      lfx_goggles_leave_room (levels[c] + x, painter->input.channel[c] + x,
          cover, n);
  }
}

static void
paint_outside (const Painter *painter, gint i, LfxSpan columns)
{
  const Goggles *self = painter->goggles;
  const gint x = columns.start, n = lfx_padded (lfx_span_length (columns));

  lfx_rows_fill (painter->covers[i] + x, lfx_fraction (self->opacity), n);
  for (gint c = 0; c < 3; c++)
    lfx_rows_fill (painter->strip.rows[i].channel[c] + x, self->border[c], n);
}

typedef enum {
  KEEP,
  FILL,
  REPLACE,
  LAY_OVER
} Action;

static Action
action_for (const Goggles *self, LfxZone zone)
{
  if (zone == LFX_ZONE_INSIDE)
    return self->has_view ? REPLACE : KEEP;
  if (zone == LFX_ZONE_RIM)
    return self->has_view && self->opacity == 1 ? REPLACE : LAY_OVER;
  return self->opacity == 1 ? FILL : self->opacity > 0 ? LAY_OVER : KEEP;
}

static void
paint_row (Painter *painter, gint i, const LfxRun *runs, gint n_runs)
{
  const Goggles *self = painter->goggles;

  if (self->has_view)
    lfx_blur_reader_seek (&painter->view, painter->strip.y + i);
  for (const LfxRun *run = runs; run < runs + n_runs; run++) {
    const Action action = action_for (self, run->zone);

    if (run->zone == LFX_ZONE_RIM)
      paint_rim (painter, i, *run);
    else if (action == REPLACE)
      paint_view (painter, i, *run);
    else if (action == LAY_OVER)
      paint_outside (painter, i, run->columns);
  }
}

/* Neighbours that are written alike go together. */
static void
write_runs (Painter *painter, const LfxRun *runs, gint n_runs)
{
  const Goggles *self = painter->goggles;

  for (gint i = 0; i < n_runs;) {
    const Action action = action_for (self, runs[i].zone);
    LfxSpan columns = runs[i].columns;

    for (; i < n_runs && action_for (self, runs[i].zone) == action; i++)
      columns.end = runs[i].columns.end;
    if (action == FILL)
      lfx_strip_fill (&painter->strip, columns, self->params->lens_color);
    else if (action == REPLACE)
      lfx_strip_write (&painter->strip, columns);
    else if (action == LAY_OVER)
      lfx_strip_write_over (&painter->strip, columns, painter->covers);
  }
}

static void
paint_band (gconstpointer data, gint band, LfxWorker *worker)
{
  const Goggles *self = data;
  const gint width = self->context->frame->width;
  Painter painter = { self };
  LfxStrip *strip = &painter.strip;
  LfxRun *runs = lfx_worker_row (worker, LfxRun, width / 32);
  gint n_runs = 0;

  lfx_strip_init (strip, self->context, worker, band);
  painter.input = lfx_row_take (worker, width);
  painter.inside = lfx_worker_row (worker, guint16, width);
  for (gint i = 0; i < 2; i++)
    painter.covers[i] = lfx_worker_row (worker, guint16, width);
  if (self->has_view)
    lfx_blur_reader_init (&painter.view, &self->view.blur, worker);

  while (lfx_strip_next (strip)) {
    if (strip->y % ROWS_PER_PLAN == 0)
      n_runs = lfx_lens_find_runs (&self->lens,
          (LfxSpan){ strip->y, strip->y + ROWS_PER_PLAN }, runs);
    for (gint i = 0; i < strip->n_rows; i++)
      paint_row (&painter, i, runs, n_runs);
    write_runs (&painter, runs, n_runs);
  }
}

static void
render (gpointer state, const LfxCpuContext *context)
{
  Goggles *self = state;
  const LfxGogglesParams *params = &self->frame_state.params;
  LfxLumaGrid luma_grid;

  if (lfx_goggles_are_metered (context->frame))
    lfx_cpu_luma_grid (context, &luma_grid);
  lfx_goggles_state_advance (&self->frame_state, context->frame, &luma_grid);

  self->context = context;
  self->params = params;
  self->has_view = !lfx_view_is_plain (params, context->frame);
  self->opacity = lfx_color_channel (params->lens_color, 3);
  for (gint c = 0; c < 3; c++)
    self->border[c] =
        lfx_level (self->opacity * lfx_color_channel (params->lens_color, c));

  if (lfx_lens_prepare (&self->lens, context, params) &&
      (!self->has_view ||
          lfx_view_take (&self->view, context, &self->frame_state,
              &self->lens)))
    lfx_cpu_context_run_bands (context, paint_band, self);
}

const LfxCpuRenderer lfx_nightgoggles_cpu = { &lfx_nightgoggles,
  sizeof (Goggles), render };
