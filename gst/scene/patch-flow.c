/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "scene/patch-flow.h"

#define COLUMNS LFX_GRID_COLUMNS
#define ROWS LFX_GRID_ROWS
#define WIDTH LFX_PATCH_COLUMNS
#define HEIGHT LFX_PATCH_ROWS

/* A patch whose squared slopes sum to this counts half. */
#define FAINT_TEXTURE 0.003f
/* So does one in which they sum to this share of its energy. That is the smooth
 * halo of a strong edge nearby, and would give that edge many votes. */
#define HALO 0.3f
#define MAX_ROUNDS 4
/* In cells. */
#define SETTLED 0.05f

typedef struct {
  gint left, top;
  float cells[HEIGHT][WIDTH], across[HEIGHT][WIDTH], down[HEIGHT][WIDTH];
} Template;

static void
find_corner (gint patch, gint *left, gint *top)
{
  /* Patches keep off the frame's rim, where structure does not move with the
   * picture, and so overlap a little. */
  *left = 2 +
      patch % (COLUMNS / WIDTH) * (COLUMNS - 4 - WIDTH) / (COLUMNS / WIDTH - 1);
  *top =
      2 + patch / (COLUMNS / WIDTH) * (ROWS - 4 - HEIGHT) / (ROWS / HEIGHT - 1);
}

void
lfx_patch_center (gint patch, float center[2])
{
  gint left, top;

  find_corner (patch, &left, &top);
  center[0] = ((float) left + WIDTH / 2.0f) / COLUMNS;
  center[1] = ((float) top + HEIGHT / 2.0f) / ROWS;
}

static float
dot (const float a[HEIGHT][WIDTH], const float b[HEIGHT][WIDTH])
{
  float lanes[WIDTH] = { 0 }, sum = 0;

  for (gint y = 0; y < HEIGHT; y++) {
    for (gint x = 0; x < WIDTH; x++)
      lanes[x] += a[y][x] * b[y][x];
  }
  for (gint x = 0; x < WIDTH; x++)
    sum += lanes[x];
  return sum;
}

static void
take_template (Template *restrict self, const float *cells, const float *framed)
{
  for (gint y = 0; y < HEIGHT; y++) {
    const gint first = (self->top + y) * COLUMNS + self->left;
    const float *at = cells + first, *shown = framed + first;

    for (gint x = 0; x < WIDTH; x++) {
      const float share = shown[x - 2] * shown[x + 2] * shown[x - 2 * COLUMNS] *
          shown[x + 2 * COLUMNS] / 2;

      self->cells[y][x] = at[x];
      self->across[y][x] = share * (at[x + 1] - at[x - 1]);
      self->down[y][x] = share * (at[x + COLUMNS] - at[x - COLUMNS]);
    }
  }
}

/* Returns FALSE if the patch came from outside the frame. */
static gboolean
sample (float out[restrict HEIGHT][WIDTH], const float *cells, float x, float y)
{
  if (!(x >= 0 && y >= 0 && x < COLUMNS - WIDTH && y < ROWS - HEIGHT))
    return FALSE;

  const gint left = (gint) x, top = (gint) y;
  const float across = x - (float) left, down = y - (float) top;
  for (gssize row = 0; row < HEIGHT; row++) {
    const float *at = cells + (top + row) * COLUMNS + left;

    for (gint i = 0; i < WIDTH; i++)
      out[row][i] = lfx_lerp (lfx_lerp (at[i], at[i + 1], across),
          lfx_lerp (at[i + COLUMNS], at[i + COLUMNS + 1], across), down);
  }
  return TRUE;
}

void
lfx_patch_flow_find (LfxPatchFlow *flow, gint patch, const LfxStructure *before,
    const LfxStructure *after, const float *framed)
{
  Template now;
  float then[HEIGHT][WIDTH], likeness = 0;

  find_corner (patch, &now.left, &now.top);
  take_template (&now, after->cells, framed);

  const float xx = dot (now.across, now.across), yy = dot (now.down, now.down);
  const float xy = dot (now.across, now.down), texture = xx + yy + 1e-9f;
  /* Along a straight edge, nothing tells how far it moved. */
  const float damping = 0.02f * texture;
  const float determinant = (xx + damping) * (yy + damping) - xy * xy;
  const float energy = dot (now.cells, now.cells) + 1e-9f;
  const float own_x = dot (now.across, now.cells),
              own_y = dot (now.down, now.cells);

  for (gint round = 0; round < MAX_ROUNDS; round++) {
    if (!sample (then, before->cells, (float) now.left - flow->shift[0],
            (float) now.top - flow->shift[1])) {
      likeness = 0;
      break;
    }

    /* A flash changes the contrast. */
    const float gain = sqrtf (energy / (dot (then, then) + 1e-9f));
    const float x = gain * dot (now.across, then) - own_x;
    const float y = gain * dot (now.down, then) - own_y;
    const float step_x = ((yy + damping) * x - xy * y) / determinant;
    const float step_y = ((xx + damping) * y - xy * x) / determinant;

    likeness = gain * dot (now.cells, then) / energy;
    flow->shift[0] += CLAMP (step_x, -1, 1);
    flow->shift[1] += CLAMP (step_y, -1, 1);
    if (fabsf (step_x) + fabsf (step_y) < SETTLED)
      break;
  }
  flow->xx = xx / texture;
  flow->xy = xy / texture;
  flow->yy = yy / texture;
  flow->weight = texture / (texture + FAINT_TEXTURE + HALO * energy) *
      lfx_ramp (0.6f, 0.95f, likeness);
}
