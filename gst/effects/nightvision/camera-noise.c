/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/camera-noise.h"

#include <stdlib.h>
#include <string.h>

#define BLOCK LFX_GRID_BLOCK
#define BLOCK_CELLS (BLOCK * BLOCK)
#define BLOCKS_ACROSS (LFX_GRID_COLUMNS / BLOCK)
#define N_TAPS (LFX_GRID_TAPS_X * LFX_GRID_TAPS_Y)
#define LEVEL (1.0f / 255)

/* Less than one step of one tap, at 10 bits. */
#define LEAST_CHANGE (0.01f * LEVEL)
/* Fewer blocks may all be on one moving thing. */
#define MIN_BLOCKS (LFX_GRID_BLOCKS / 8)
/* Motion and texture are in some blocks and noise in all, so the quietest
 * quarter tells. For noise alone, these are its shares of the true variance. */
#define CHANGE_BIAS 0.77
#define ROUGHNESS_BIAS 0.55
/* Brightness makes the variance of noise differ up to this factor. */
#define MAX_UNEVENNESS 5.0
/* The rough half of the blocks changes this many times as much as the smooth
 * half when there may be motion, and when there is little else. Blocks that are
 * all this many times as rough as they change leave no doubt either. */
#define LEAST_MOTION 1.2f
#define SURE_MOTION 4
#define TEXTURE 16
/* More than this is taken for motion. */
#define MAX_DEVIATION 0.06

/* Fresh noise turns back in two thirds of the cells in each frame, less those
 * that round to no change. A codec holds noise for some frames and then moves
 * it in whole patches, which the denoiser would take for motion. So the fewer
 * the turns, the larger the noise is taken to be. */
#define FRESH_TURNS 0.64
#define ROUNDING (0.2 * LEVEL)
#define MAX_STRETCH 5.0
#define MAX_CODEC_NOISE (2.5 * LEVEL)

/* In seconds. Rising slowly under motion, it does not take a pan for noise. */
#define RISE_TIME 0.3
#define MOVING_RISE_TIME 2.0
#define FALL_TIME 0.1
/* A frame with under this share of the last one's noise is a repeat, or one
 * that a codec spent little on, unless that goes on for so long. */
#define LULL 0.6
#define LULL_TIME 0.3

typedef struct {
  /* Two measures of the variance of a cell's noise. Motion adds to the first
   * and texture to the second. */
  float change, roughness;
  gint n_turns; /* cells that changed one way, and now the other */
} Block;

typedef enum {
  BLOCK_UNFIT, /* clipped, or not all scene */
  BLOCK_STILL, /* a mask, a repeat, or skipped by a codec */
  BLOCK_CHANGED
} BlockKind;

/* Fills the block's part of @changes. */
static BlockKind
measure_block (const LfxCameraNoise *self, const LfxMeter *meter, gint index,
    Block *block, float *changes)
{
  const gint down = LFX_GRID_COLUMNS;
  const gint first =
      index / BLOCKS_ACROSS * BLOCK * down + index % BLOCKS_ACROSS * BLOCK;
  float mean = 0, sum = 0, squares = 0, checkers = 0;
  gint n_changed = 0;

  for (gint i = 0; i < BLOCK_CELLS; i++) {
    const gint x = i % BLOCK, y = i / BLOCK, cell = first + y * down + x;
    const float *luma = meter->luma + cell, change = *luma - self->last[cell];

    if (meter->weight[cell] == 0)
      return BLOCK_UNFIT;
    mean += *luma / BLOCK_CELLS;
    sum += change;
    squares += change * change;
    n_changed += fabsf (change) > LEAST_CHANGE;
    if (x > 0 && y > 0) {
      const float checker = luma[0] - luma[-1] - luma[-down] + luma[-down - 1];

      checkers += checker * checker;
    }
  }
  if (mean < 0.1f * LEVEL || fabsf (mean - 1) < 2 * LEVEL)
    return BLOCK_UNFIT;
  if (n_changed < 3)
    return BLOCK_STILL;

  /* The mean change is flicker. The rest holds two frames' noise. */
  const float flicker = sum / BLOCK_CELLS;
  block->change = (squares - sum * flicker) / (2 * (BLOCK_CELLS - 1)) *
      BLOCK_CELLS / (float) n_changed;
  block->roughness = checkers / (4 * (BLOCK - 1) * (BLOCK - 1));
  block->n_turns = 0;
  for (gint i = 0; i < BLOCK_CELLS; i++) {
    const gint cell = first + i / BLOCK * down + i % BLOCK;
    const float change = meter->luma[cell] - self->last[cell];

    changes[cell] = fabsf (change) > LEAST_CHANGE ? change - flicker : 0;
    block->n_turns += changes[cell] * self->last_change[cell] < 0;
  }
  return block->change > LEAST_CHANGE * LEAST_CHANGE ? BLOCK_CHANGED
                                                     : BLOCK_STILL;
}

static int
by_change (const void *a, const void *b)
{
  const float x = ((const Block *) a)->change, y = ((const Block *) b)->change;

  return (x > y) - (x < y);
}

static int
by_roughness (const void *a, const void *b)
{
  const float x = ((const Block *) a)->roughness,
              y = ((const Block *) b)->roughness;

  return (x > y) - (x < y);
}

/* How many times as much the rough half of @blocks changed as the smooth half.
 * They are in order of change. */
static float
compare_halves (const Block *blocks, gint n, float middle_roughness)
{
  gint n_rough = 0, seen[2] = { 0 };
  float medians[2] = { 1, 1 };

  for (gint i = 0; i < n; i++)
    n_rough += blocks[i].roughness >= middle_roughness;
  for (gint i = 0; i < n; i++) {
    const gboolean is_rough = blocks[i].roughness >= middle_roughness;

    if (seen[is_rough]++ == (is_rough ? n_rough : n - n_rough) / 2)
      medians[is_rough] = blocks[i].change;
  }
  return medians[1] / medians[0];
}

typedef struct {
  gdouble deviation, stretch;
  gdouble motion; /* from 0 to 1 */
} Measure;

/* Sorts @blocks. The scene has @n_still more, which did not change. */
static Measure
measure (Block *blocks, gint n, gint n_still)
{
  if (n < MIN_BLOCKS)
    return (Measure){ 0, 1, 0 };

  qsort (blocks, n, sizeof *blocks, by_roughness);
  const float roughness = blocks[n / 4].roughness,
              middle_roughness = blocks[n / 2].roughness;

  qsort (blocks, n, sizeof *blocks, by_change);

  /* Motion changes rough blocks more than smooth ones, and noise does not. */
  const float excess = compare_halves (blocks, n, middle_roughness);
  const gboolean is_texture = excess > SURE_MOTION ||
      (excess > LEAST_MOTION && roughness > TEXTURE * blocks[n / 4].change);
  const float motion = is_texture ? 1 : lfx_ramp (LEAST_MOTION, 2, excess);

  /* Beside moving texture, as a sky is beside leaves in the wind, what stands
   * still is no mask. It shows that the picture is clean. */
  const gint n_clean = is_texture ? n_still : 0;
  if (n_clean > (n + n_clean) / 8)
    return (Measure){ 0, 1, 1 };

  /* Without motion, a far quieter part is an overlay, and not the camera's. */
  const float least = (1 - motion) * blocks[n / 2].change / 8;
  for (; blocks->change < least; n--)
    blocks++;

  /* Noise is even. Where most blocks change far more than the quiet ones, the
   * camera moves, and the quiet ones do too. */
  const gdouble evenness = MIN (MAX_UNEVENNESS *
          blocks[(n + n_clean) / 8 - n_clean].change / blocks[5 * n / 8].change,
      1);
  /* The more so if it is the rough ones that change. */
  const gdouble trust = evenness * CLAMP (SURE_MOTION / excess, evenness, 1);
  const gdouble variance =
      MIN (blocks[n / 4].change / CHANGE_BIAS, roughness / ROUGHNESS_BIAS);
  gint n_turns = 0;

  for (gint i = 0; i < n; i++)
    n_turns += blocks[i].n_turns;

  const gdouble deviation = sqrt (variance * N_TAPS);
  const gdouble fresh_turns =
      FRESH_TURNS * BLOCK_CELLS * n * deviation / (deviation + ROUNDING);
  const gdouble stretch = pow (fresh_turns / MAX (n_turns, 1), 3);
  return (Measure){ MIN (trust * deviation, MAX_DEVIATION),
    1 + (1 - motion) * (CLAMP (stretch, 1, MAX_STRETCH) - 1), motion };
}

static void
follow (LfxCameraNoise *self, const LfxFrameParams *frame, const Measure *now)
{
  const gdouble time = now->deviation > self->fresh
      ? RISE_TIME + now->motion * (MOVING_RISE_TIME - RISE_TIME)
      : FALL_TIME;

  self->fresh = now->deviation +
      (self->fresh - now->deviation) *
          (self->is_measured ? lfx_frame_decay (frame, time) : 0);
  /* Turns take two changes to count. */
  self->stretch = !self->is_measured ? 1
                                     : now->stretch +
          (self->stretch - now->stretch) * lfx_frame_decay (frame, RISE_TIME);
  self->deviation =
      MIN (self->fresh * self->stretch, self->fresh + MAX_CODEC_NOISE);
  self->is_measured = TRUE;
  self->last_measure = now->deviation;
  self->lull = 0;
}

static void
compare_with_last (LfxCameraNoise *self, const LfxFrameParams *frame,
    const LfxMeter *meter)
{
  Block blocks[LFX_GRID_BLOCKS];
  float changes[LFX_GRID_CELLS] = { 0 };
  gint n = 0, n_still = 0;

  for (gint i = 0; i < LFX_GRID_BLOCKS; i++) {
    const BlockKind kind = measure_block (self, meter, i, &blocks[n], changes);

    n += kind == BLOCK_CHANGED;
    n_still += kind == BLOCK_STILL;
  }
  /* A paused picture may go on as it was, however long. */
  if (n == 0 || (n < MIN_BLOCKS && !self->is_measured))
    return;

  const Measure now = measure (blocks, n, n_still);
  if (self->is_measured && now.deviation < LULL * self->last_measure &&
      self->lull < LULL_TIME) {
    self->lull += frame->elapsed;
    return;
  }
  follow (self, frame, &now);
  memcpy (self->last_change, changes, sizeof changes);
}

void
lfx_camera_noise_advance (LfxCameraNoise *self, const LfxFrameParams *frame,
    const LfxMeter *meter)
{
  /* Such a frame has nothing to average with. */
  if (meter->is_cut || meter->cuts.is_unsettled || !self->running) {
    self->deviation = 0;
    self->is_measured = FALSE;
  } else {
    compare_with_last (self, frame, meter);
  }
  self->running = TRUE;
  memcpy (self->last, meter->luma, sizeof self->last);
}
