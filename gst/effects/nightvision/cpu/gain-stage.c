/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/cpu/gain-stage.h"

#include "dsp/resample.h"

#include "gain-stage-kernels.h"
#include "rows-kernels.h"

/* The maps are smooth, so rows share them, in up to this many steps a cell. */
#define STEPS_PER_CELL 7

static gdouble
steepest_gain (const LfxFrameParams *frame, const LfxVisionState *frame_state)
{
  const LfxVisionParams *params = (const LfxVisionParams *) frame->params;

  return frame_state->gain *
      (lfx_vision_has_local_maps (params) ? frame_state->local_gain.steepest
                                          : 1);
}

gdouble
lfx_gain_stage_find_top (const LfxFrameParams *frame,
    const LfxVisionState *frame_state)
{
  return ((const LfxVisionParams *) frame->params)->shoulder > 0
      ? 1
      : steepest_gain (frame, frame_state) / frame->white;
}

static gboolean
prepare_maps (LfxGainStage *self, const LfxCpuContext *context,
    const LfxLocalGain *local)
{
  const float scales[LFX_N_LOCAL_MAPS] = { [LFX_LOCAL_SLOPE] =
                                               0x8000 / local->steepest,
    [LFX_LOCAL_OFFSET] = 2 * LFX_LEVEL_ONE / local->steepest,
    [LFX_LOCAL_HALO] = 0x8000 };

  for (gint map = 0; map < LFX_N_LOCAL_MAPS; map++) {
    if (!lfx_plane_reserve (&self->maps[map], context->owner, LFX_GRID_COLUMNS,
            LFX_GRID_ROWS, sizeof (guint16)))
      return FALSE;
    for (gint y = 0; y < LFX_GRID_ROWS; y++) {
      guint16 *words = lfx_plane_row (&self->maps[map], y);

      for (gint x = 0; x < LFX_GRID_COLUMNS; x++)
        words[x] = (guint16) (gint)
            lfx_min (local->maps[map][y * LFX_GRID_COLUMNS + x] * scales[map] +
                    0.5f,
                0x7ffe);
    }
  }
  return TRUE;
}

static void
plan_shoulder (LfxGainStage *self, gdouble shoulder, gdouble gain, gdouble unit)
{
  const gdouble rise = VISION_SHOULDER_RISE * shoulder * unit;
  const gint span = (gint) MAX (4 * rise + 0.5, 1);

  self->knee = (gint) lround ((1 - shoulder) * unit);
  self->end = self->knee + span;
  self->most = (gint) MIN (self->end / MAX (gain, 1e-3) + 1, G_MAXUINT16);
  self->left_factor = G_MAXUINT16 / span;
  self->rise = (gint) lround (rise);
  self->depth =
      (gint) ceil (self->rise / pow (span * self->left_factor / 65536.0, 4));
}

gboolean
lfx_gain_stage_prepare (LfxGainStage *self, const LfxCpuContext *context,
    const LfxVisionState *frame_state, gdouble unit)
{
  const LfxVisionParams *params =
      (const LfxVisionParams *) context->frame->params;
  const LfxPicture *input = &context->input;

  self->frame = context->frame;
  self->is_local = lfx_vision_has_local_maps (params);
  self->has_shoulder = params->shoulder > 0;

  const gdouble gain = steepest_gain (context->frame, frame_state) * unit /
      (LFX_LEVEL_ONE << self->is_local);
  self->whole = (gint) gain + 1;
  self->fraction = lfx_fraction (gain / self->whole);
  self->byte_fraction = input->format->pixel_stride[0] == 1 &&
          !self->is_local && !self->has_shoulder && params->infrared == 0 &&
          params->denoise == 0
      ? lfx_fraction (gain * LFX_LEVEL_ONE / (input->white * input->range))
      : 0;
  if (self->has_shoulder)
    plan_shoulder (self, params->shoulder, gain, unit);
  return !self->is_local ||
      prepare_maps (self, context, &frame_state->local_gain);
}

void
lfx_gain_stage_reader_init (LfxGainStageReader *self,
    const LfxGainStage *gain_stage, LfxWorker *worker)
{
  const gint width = gain_stage->frame->width;

  self->gain_stage = gain_stage;
  for (gint map = 0; map < LFX_N_LOCAL_MAPS && gain_stage->is_local; map++) {
    LfxLocalMapRows *rows = &self->maps[map];

    *rows = (LfxLocalMapRows){ .y = -1 };
    for (gint i = 0; i < 2; i++)
      rows->grid_rows[i] = lfx_worker_row (worker, guint16, width);
    rows->row = lfx_worker_row (worker, guint16, width);
  }
}

static const guint16 *
map_row (LfxGainStageReader *self, gint map, gint y)
{
  const LfxFrameParams *frame = self->gain_stage->frame;
  const gint step = MAX (frame->height / (LFX_GRID_ROWS * STEPS_PER_CELL), 1),
             first = y / step * step;
  LfxLocalMapRows *rows = &self->maps[map];

  if (first == rows->y)
    return rows->row;
  rows->y = first;

  const LfxLine down = lfx_line_spanning (LFX_GRID_ROWS, frame->height);
  const gdouble at = CLAMP (down.start + (first + (step - 1) / 2.0) * down.step,
      0, LFX_GRID_ROWS - 1);
  const gint upper = MIN ((gint) at, LFX_GRID_ROWS - 2);
  for (gint row = upper; row <= upper + 1; row++) {
    if (lfx_row_cache_renew (&rows->cache, row))
      lfx_resample_words (rows->grid_rows[row & 1], frame->width,
          (LfxSpan){ 0, frame->width },
          lfx_plane_row (&self->gain_stage->maps[map], row), LFX_GRID_COLUMNS,
          lfx_line_spanning (LFX_GRID_COLUMNS, frame->width));
  }
  lfx_rows_lerp (rows->row, rows->grid_rows[upper & 1],
      rows->grid_rows[~upper & 1], lfx_fraction (at - upper),
      lfx_padded (frame->width));
  return rows->row;
}

const guint16 *
lfx_gain_stage_halo_shares (LfxGainStageReader *self, gint y)
{
  return self->gain_stage->is_local ? map_row (self, LFX_LOCAL_HALO, y) : NULL;
}

void
lfx_amplify_row (LfxGainStageReader *self, gint y, LfxSpan columns,
    guint16 *light, const guint16 *signal)
{
  const LfxGainStage *plan = self->gain_stage;
  const gint x = columns.start, n = lfx_padded (lfx_span_length (columns));

  if (plan->is_local) {
    lfx_gain_stage_apply_local_gain (light + x, signal + x,
        map_row (self, LFX_LOCAL_SLOPE, y) + x,
        map_row (self, LFX_LOCAL_OFFSET, y) + x, n);
    signal = light;
  }
  if (plan->has_shoulder)
    lfx_gain_stage_roll_off (light + x, signal + x, plan->most, plan->whole,
        plan->fraction, plan->knee, plan->end, plan->left_factor, plan->rise,
        plan->depth, n);
  else
    lfx_gain_stage_amplify (light + x, signal + x, plan->whole, plan->fraction,
        n);
}

void
lfx_amplify_bytes (const LfxGainStage *self, const LfxPicture *input, gint y,
    LfxSpan columns, guint16 *light)
{
  lfx_gain_stage_amplify_bytes (light + columns.start,
      lfx_picture_locate (input, 0, columns.start, y), input->black,
      input->range, self->byte_fraction, lfx_span_length (columns));
}
