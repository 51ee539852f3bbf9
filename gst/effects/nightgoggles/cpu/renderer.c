/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightgoggles/cpu/cell-writer.h"
#include "effects/nightgoggles/cpu/view.h"
#include "pixels/lookahead.h"
#include "pixels/luma-grid.h"
#include "pixels/strip.h"

#include "goggles-kernels.h"
#include "rows-kernels.h"

/* So many rows share their runs. */
#define ROWS_PER_PLAN 4
/* The calls of lfx_lookahead_step for each strip. */
#define STEPS_PER_STRIP 6
/* In pixels. A harder rim would show the cells as steps, and gain hardens it
 * by its root. */
#define LEAST_EDGE_FOR_CELLS 4
/* Under this deviation, in pixels, the scene's own colours are too sharp for a
 * cell's chroma, and so are those that more gain clips. */
#define SHARP_SIGMA 2.6
#define MOST_GAIN_WHILE_SHARP 2.5

typedef struct {
  const LfxCpuContext *context;
  const LfxGogglesParams *params;
  LfxGogglesState frame_state;
  LfxLens lens;
  LfxView view;
  gboolean has_view; /* else the lenses show the input */
  gdouble opacity; /* of the border */
  guint16 border[3]; /* its levels, times that; in cells, as the view's words */
} Goggles;

typedef struct {
  const Goggles *goggles;
  LfxStrip strip;
  LfxBlurReader view;
  LfxLookahead lookahead;
  LfxRow input;
  guint16 *inside, *covers[2];
  LfxRun *runs;
  gint n_runs, planned_row; /* the first of those that the runs are for */
} Painter;

static void
paint_view (const Painter *painter, gint i, LfxRun run)
{
  const Goggles *self = painter->goggles;
  const LfxBlurReader *view = &painter->view;
  const gint x = run.columns.start,
             n = lfx_padded (lfx_span_length (run.columns));
  /* Cells stay as the view is, for their writer to clamp. */
  const gboolean clamps = self->lens.shift == 0;
  const gint factor = clamps ? self->view.factor : 1;
  const gint top = clamps ? LFX_LEVEL_ONE : G_MAXUINT16, white = top / factor;
  guint16 *const *rgb = painter->strip.rows[i].channel;

  if (run.zone == LFX_ZONE_INSIDE && view->toward_lower == 0) {
    lfx_goggles_show_row (rgb[0] + x, rgb[1] + x, rgb[2] + x,
        view->upper[0] + x, view->upper[1] + x, view->upper[2] + x, white,
        factor, n);
    return;
  }
  if (!clamps && view->toward_lower == 0) {
    lfx_goggles_show_rim_of_cells (rgb[0] + x, rgb[1] + x, rgb[2] + x,
        view->upper[0] + x, view->upper[1] + x, view->upper[2] + x,
        painter->inside + x, self->border[0], self->border[1], self->border[2],
        n);
    return;
  }
  for (gint c = 0; c < 3; c++) {
    guint16 *levels = rgb[c] + x;

    if (run.zone == LFX_ZONE_INSIDE)
      lfx_goggles_show_view (levels, view->upper[c] + x, view->lower[c] + x,
          view->toward_lower, white, factor, n);
    else
      lfx_goggles_show_rim (levels, view->upper[c] + x, view->lower[c] + x,
          painter->inside + x, view->toward_lower, white, factor,
          self->border[c], top, n);
  }
}

/* Leaves what goes over the input in the strip, and what it covers. */
static void
paint_rim (const Painter *painter, gint i, gint y, LfxRun run)
{
  const Goggles *self = painter->goggles;
  const gint x = run.columns.start,
             n = lfx_padded (lfx_span_length (run.columns));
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

/* Paints @columns of row @y of cells in row @i of the strip. With @is_whole,
 * that includes what could be filled. */
static void
paint_row (Painter *painter, gint i, gint y, LfxSpan columns, gboolean is_whole)
{
  const Goggles *self = painter->goggles;
  const gint first = y - y % ROWS_PER_PLAN;

  if (first != painter->planned_row)
    painter->n_runs = lfx_lens_find_runs (&self->lens,
        (LfxSpan){ first, first + ROWS_PER_PLAN }, painter->runs);
  painter->planned_row = first;
  if (self->has_view)
    lfx_blur_reader_seek (&painter->view, y);
  lfx_lookahead_step (&painter->lookahead);
  for (gint k = 0; k < painter->n_runs; k++) {
    const LfxRun run = { lfx_span_overlap (painter->runs[k].columns, columns),
      painter->runs[k].zone };
    const Action action = action_for (self, run.zone);

    if (run.columns.start == run.columns.end)
      continue;
    if (run.zone == LFX_ZONE_RIM)
      paint_rim (painter, i, y, run);
    else if (action == REPLACE)
      paint_view (painter, i, run);
    else if (action == LAY_OVER || is_whole)
      paint_outside (painter, i, run.columns);
  }
  lfx_lookahead_step (&painter->lookahead);
}

/* Neighbours that are written alike go together. */
static void
write_runs (Painter *painter)
{
  const Goggles *self = painter->goggles;
  const LfxRun *runs = painter->runs;
  const gint n_runs = painter->n_runs;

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
paint_pixels (Painter *painter)
{
  const LfxSpan all = { 0, painter->goggles->lens.width };
  LfxStrip *strip = &painter->strip;

  while (lfx_strip_next (strip)) {
    for (gint i = 0; i < strip->n_rows; i++) {
      paint_row (painter, i, strip->y + i, all, FALSE);
      lfx_lookahead_step (&painter->lookahead);
    }
    write_runs (painter);
  }
}

/* Row @row of cells, as far as the strips above and below it need it too. */
static void
take_cells (Painter *painter, LfxCellWriter *writer, gint row)
{
  const Goggles *self = painter->goggles;
  const gint y = CLAMP (row, 0, (self->context->frame->height - 1) / 2);
  const LfxSpan columns =
      lfx_lens_extent (&self->lens, (LfxSpan){ 2 * y - 2, 2 * y + 4 });
  const LfxSpan cells = { columns.start / 2, (columns.end + 1) / 2 };

  paint_row (painter, 0, y, cells, TRUE);
  lfx_cell_writer_take (writer, cells, &painter->strip.rows[0]);
  lfx_lookahead_step (&painter->lookahead);
}

static void
paint_cells (Painter *painter)
{
  const Goggles *self = painter->goggles;
  const guint color = self->params->lens_color;
  LfxStrip *strip = &painter->strip;
  gint next = strip->y / 2 - 1;
  LfxCellWriter writer;

  lfx_cell_writer_init (&writer, strip, self->view.factor);
  while (lfx_strip_next (strip)) {
    const LfxSpan seen =
        lfx_lens_extent (&self->lens, (LfxSpan){ strip->y, strip->y + 2 });

    while (next <= strip->y / 2 + 1)
      take_cells (painter, &writer, next++);
    lfx_strip_fill (strip, (LfxSpan){ 0, seen.start }, color);
    lfx_lookahead_step (&painter->lookahead);
    lfx_cell_writer_write (&writer, seen);
    lfx_lookahead_step (&painter->lookahead);
    lfx_strip_fill (strip, (LfxSpan){ seen.end, self->context->frame->width },
        color);
    lfx_lookahead_step (&painter->lookahead);
  }
}

static void
paint_section (gconstpointer data, gint section, LfxWorker *worker)
{
  const Goggles *self = data;
  const gint width = self->context->frame->width;
  Painter painter = { self, .planned_row = -1 };

  lfx_strip_init_section (&painter.strip, self->context, worker, section);
  painter.runs = lfx_worker_row (worker, LfxRun, width / 32);
  painter.input = lfx_row_take (worker, width);
  painter.inside = lfx_worker_row (worker, guint16, width);
  for (gint i = 0; i < 2; i++)
    painter.covers[i] = lfx_worker_row (worker, guint16, width);
  if (self->has_view)
    lfx_blur_reader_init (&painter.view, &self->view.blur, worker);
  /* Otherwise much of the frame is not touched. */
  if (self->has_view && self->opacity > 0)
    lfx_lookahead_add_picture (&painter.lookahead, &self->context->output,
        painter.strip.y + lfx_blur_lead (&self->view.blur) + 4,
        STEPS_PER_STRIP);

  if (self->lens.shift > 0)
    paint_cells (&painter);
  else
    paint_pixels (&painter);
}

/* Cells of 2 by 2 pixels do where nothing sharp shows. */
static gint
choose_shift (const Goggles *self, const LfxBlurPlan *blur)
{
  const LfxGogglesParams *params = self->params;
  const LfxFrameParams *frame = self->context->frame;
  const gdouble gain = params->gain * (1 + params->glow);
  const gdouble edge = MIN (params->lens_edge, params->lens_radius) *
      frame->height *
      MIN (params->lens_stretch / lfx_frame_pixel_aspect (frame), 1);

  return self->has_view && blur->shift > 0 &&
      (MIN (blur->sigma_x, blur->sigma_y) >= SHARP_SIGMA ||
          (params->saturation == 0 && gain <= MOST_GAIN_WHILE_SHARP)) &&
      lfx_cell_writer_suits (self->context) &&
      (params->lens_shape == GOGGLES_NONE ||
          (self->opacity == 1 &&
              edge >= LEAST_EDGE_FOR_CELLS * sqrt (MAX (gain, 16))));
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

  const LfxBlurPlan blur = lfx_view_plan_blur (context, &self->frame_state);
  const gint shift = choose_shift (self, &blur);
  if (!lfx_lens_prepare (&self->lens, context, params, shift) ||
      (self->has_view &&
          !lfx_view_prepare (&self->view, context, &blur, &self->lens)))
    return;

  for (gint c = 0; c < 3; c++)
    self->border[c] =
        lfx_level (self->opacity * lfx_color_channel (params->lens_color, c) /
            (shift > 0 ? self->view.factor : 1));
  lfx_cpu_context_run_sections (context, paint_section, self);
}

const LfxCpuRenderer lfx_nightgoggles_cpu = { &lfx_nightgoggles,
  sizeof (Goggles), render };
