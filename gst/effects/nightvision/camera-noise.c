/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/camera-noise.h"

#include <stdlib.h>
#include <string.h>

#define BLOCK LFX_GRID_BLOCK
#define BLOCKS_ACROSS (LFX_GRID_COLUMNS / BLOCK)

/* Motion and texture are in some blocks and noise in all, so the quietest
 * quarter tells. For noise alone, these are its shares of the true variance. */
#define CHANGE_BIAS 0.736
#define ROUGHNESS_BIAS 0.55
/* Brightness makes the variance of noise differ up to this factor. */
#define MAX_UNEVENNESS 5.0
/* More than this is taken for motion. */
#define MAX_DEVIATION 0.06
/* In seconds. Rising slowly, it does not take a pan for noise. */
#define RISE_TIME 2.0
#define FALL_TIME 0.1

/* Two measures of the variance of a cell's noise. Motion adds to the first and
 * texture to the second. Returns FALSE if the block is not all scene, or is
 * clipped and so shows too little noise. */
static gboolean
measure_block (const LfxCameraNoise *self, const LfxMeter *meter, gint block,
    float *change_variance, float *roughness)
{
  const gint n = BLOCK * BLOCK, down = LFX_GRID_COLUMNS;
  const gint first =
      block / BLOCKS_ACROSS * BLOCK * down + block % BLOCKS_ACROSS * BLOCK;
  float mean = 0, sum = 0, squares = 0, checkers = 0;

  for (gint y = 0; y < BLOCK; y++) {
    for (gint x = 0; x < BLOCK; x++) {
      const gint cell = first + y * down + x;
      const float *luma = meter->luma + cell, change = *luma - self->last[cell];

      if (meter->weight[cell] == 0)
        return FALSE;
      mean += *luma / (float) n;
      sum += change;
      squares += change * change;
      if (x > 0 && y > 0) {
        const float checker =
            luma[0] - luma[-1] - luma[-down] + luma[-down - 1];

        checkers += checker * checker;
      }
    }
  }
  /* The mean change is flicker. The rest holds two frames' noise. */
  *change_variance =
      lfx_max (squares - sum * sum / (float) n, 0) / (float) (2 * (n - 1));
  *roughness = checkers / (4 * (BLOCK - 1) * (BLOCK - 1));
  return mean >= 0.1f / 255 && fabsf (mean - 1) >= 2.0f / 255;
}

static int
compare_floats (const void *a, const void *b)
{
  const float x = *(const float *) a, y = *(const float *) b;

  return (x > y) - (x < y);
}

/* Negative for a frame that only repeats the last. */
static gdouble
measure (const LfxCameraNoise *self, const LfxMeter *meter)
{
  float changes[LFX_GRID_BLOCKS], roughness[LFX_GRID_BLOCKS];
  gint n = 0;

  for (gint block = 0; block < LFX_GRID_BLOCKS; block++)
    n += measure_block (self, meter, block, &changes[n], &roughness[n]);
  /* So few may all be on one moving thing. */
  if (n < LFX_GRID_BLOCKS / 8)
    return 0;
  qsort (changes, n, sizeof *changes, compare_floats);
  qsort (roughness, n, sizeof *roughness, compare_floats);
  if (changes[n - 1] == 0)
    return -1;

  /* Noise is even. Where most blocks change far more than the quiet ones, the
   * camera moves, and the quiet ones do too. */
  const gdouble evenness =
      MIN (MAX_UNEVENNESS * changes[n / 8] / MAX (changes[5 * n / 8], 1e-20),
          1);
  const gdouble variance = evenness * evenness *
      MIN (changes[n / 4] / CHANGE_BIAS, roughness[n / 4] / ROUGHNESS_BIAS);
  return MIN (sqrt (variance * LFX_GRID_TAPS_X * LFX_GRID_TAPS_Y),
      MAX_DEVIATION);
}

void
lfx_camera_noise_advance (LfxCameraNoise *self, const LfxFrameParams *frame,
    const LfxMeter *meter)
{
  /* Such a frame has nothing to average with. */
  if (meter->is_cut || meter->cuts.is_unsettled || self->n_frames == 0) {
    self->deviation = 0;
    self->n_frames = 1;
  } else {
    const gdouble now = measure (self, meter);

    if (now >= 0) {
      const gdouble decay = self->n_frames == 1
          ? 0
          : lfx_frame_decay (frame,
                now > self->deviation ? RISE_TIME : FALL_TIME);

      self->deviation = now + (self->deviation - now) * decay;
      self->n_frames = 2;
    }
  }
  memcpy (self->last, meter->luma, sizeof self->last);
}
