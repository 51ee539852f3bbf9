/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What the denoiser takes the noise to be, where every frame has some. */
#include "effects/reference/common.h"

#define LEVEL (1 / 255.0)

typedef struct {
  gdouble change, roughness, n_turns;
} Block;

static gdouble
change_at (const Picture *grid, const Memory *memory, gint x, gint y)
{
  return picture_at (grid, x, y)[0] - picture_at (memory->grid, x, y)[0];
}

/* Returns whether the block counts, and remembers its changes. */
static gboolean
measure_block (const Picture *grid, Memory *memory, gint index, Block *block)
{
  const gint left = index % 16 * 4, top = index / 16 * 4;
  gdouble mean = 0, drift = 0, alpha = 1, n_changed = 0;

  *block = (Block){ 0 };
  for (gint i = 0; i < 16; i++) {
    const gint x = left + i % 4, y = top + i / 4;
    const gdouble *cell = picture_at (grid, x, y);

    alpha *= cell[3];
    mean += cell[0] / 16;
    drift += change_at (grid, memory, x, y) / 16;
    n_changed += fabs (change_at (grid, memory, x, y)) > 0.01 * LEVEL;
    if (i % 4 && i / 4)
      block->roughness += pow (cell[0] - picture_at (grid, x - 1, y)[0] -
                                  picture_at (grid, x, y - 1)[0] +
                                  picture_at (grid, x - 1, y - 1)[0],
                              2) /
          36;
  }
  for (gint i = 0; i < 16; i++) {
    const gdouble change = change_at (grid, memory, left + i % 4, top + i / 4);
    gdouble *last = picture_at (memory->changes, left + i % 4, top + i / 4);
    const gdouble now = fabs (change) > 0.01 * LEVEL ? change - drift : 0;

    block->change += pow (change - drift, 2) / 30 * 16 / fmax (n_changed, 1);
    block->n_turns += now * *last < 0;
    *last = now;
  }
  return alpha > 0 && n_changed >= 3 && mean >= 0.1 * LEVEL &&
      fabs (mean - 1) >= 2 * LEVEL;
}

static int
by_change (const void *a, const void *b)
{
  const gdouble difference =
      ((const Block *) a)->change - ((const Block *) b)->change;

  return difference < 0 ? -1 : difference > 0;
}

static int
by_roughness (const void *a, const void *b)
{
  const gdouble difference =
      ((const Block *) a)->roughness - ((const Block *) b)->roughness;

  return difference < 0 ? -1 : difference > 0;
}

static gdouble
median_change (Block *blocks, gint n)
{
  qsort (blocks, n, sizeof *blocks, by_change);
  return blocks[n / 2].change;
}

gdouble
follow_camera_noise (const Scene *scene, const Picture *grid)
{
  Memory *memory = scene->memory;
  Block all[144], *blocks = all;
  gdouble n_turns = 0;
  gint n = 0;

  if (!memory->changes)
    memory->changes = picture_new (grid->width, grid->height);
  for (gint i = 0; i < 144; i++)
    n += measure_block (grid, memory, i, &blocks[n]);
  g_assert_cmpint (n, >=, 18);
  qsort (blocks, n, sizeof *blocks, by_roughness);

  const gdouble roughness = blocks[n / 4].roughness;
  const gdouble excess =
      median_change (blocks + n / 2, n - n / 2) / median_change (blocks, n / 2);
  const gdouble median = median_change (blocks, n);
  const gdouble motion = excess > 1.2 && roughness > 16 * blocks[n / 4].change
      ? 1
      : ramp (1.2, 2, excess);

  for (; blocks->change < (1 - motion) * median / 8; n--)
    blocks++;
  for (gint i = 0; i < n; i++)
    n_turns += blocks[i].n_turns;

  const gdouble quiet =
      sqrt (12 * fmin (blocks[n / 4].change / 0.77, roughness / 0.55));
  const gdouble evenness =
      fmin (5 * blocks[n / 8].change / blocks[5 * n / 8].change, 1);
  const gdouble now =
      fmin (quiet * evenness * CLAMP (4 / excess, evenness, 1), 0.06);
  const gdouble stretch =
      pow (0.64 * 16 * n / fmax (n_turns, 1) / (1 + 0.2 * LEVEL / quiet), 3);

  if (memory->knows_noise) {
    memory->camera_noise = lerp (now, memory->camera_noise,
        decay (scene,
            now > memory->camera_noise ? lerp (0.3, 2, motion) : 0.1));
    memory->stretch = lerp (lerp (CLAMP (stretch, 1, 5), 1, motion),
        memory->stretch, decay (scene, 0.3));
  } else {
    memory->camera_noise = now;
    memory->stretch = 1;
  }
  memory->knows_noise = TRUE;
  return fmin (memory->camera_noise * memory->stretch,
      memory->camera_noise + 2.5 * LEVEL);
}
