/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "scene/camera-motion.h"

#include "scene/patch-flow.h"

#include <string.h>

#define N_TERMS LFX_MOTION_TERMS

/* A turning camera moves the sides of its picture faster than the middle, which
 * the last two terms stand for. */
enum {
  RIGHT,
  DOWN,
  ZOOM,
  ROLL,
  BEND_X,
  BEND_Y
};

/* Holds each term at 0 where few patches speak of it. */
static const float stiffness[N_TERMS] = { 1e-3f, 1e-3f, 0.005f, 0.005f, 1e-3f,
  1e-3f };

/* A patch that is this many cells off the fit counts a quarter. The fit starts
 * with a wider margin. */
#define MARGIN 0.12f
#define N_ROUNDS 6
/* Rest wins with this share of the support that the best fit has. */
#define REST_SUPPORT 0.85f
/* Below this likeness the camera has not moved as it did a frame ago. */
#define EXPECTED_LIKENESS 0.8f
#define LOST_LIKENESS 0.25f

/* The anchor is given up this many cells or seconds away, or with less than
 * this share of the patches that agreed at first. */
#define ANCHOR_REACH 3
#define ANCHOR_TIME 2
#define ANCHOR_SUPPORT 0.75f

/* The fit is trusted up to this far outside the frame, in frame heights. */
#define MAX_OUTSIDE 0.4f

/* What each term moves a place by, across and down, in cells. @at is from 0 to
 * 1 across the frame. */
static void
find_basis (float aspect, float u, float v, float basis[2][N_TERMS])
{
  const float side = aspect / 2 + MAX_OUTSIDE, top = 0.5f + MAX_OUTSIDE;
  const float x = CLAMP ((u - 0.5f) * aspect, -side, side);
  const float y = CLAMP (v - 0.5f, -top, top);
  const float across[N_TERMS] = { 1, 0, x, -y, x * x, x * y };
  const float down[N_TERMS] = { 0, 1, y, x, x * y, y * y };

  for (gint i = 0; i < N_TERMS; i++) {
    basis[0][i] = across[i] * LFX_GRID_COLUMNS / (LFX_GRID_ROWS * aspect);
    basis[1][i] = down[i];
  }
}

static float
apply (const float *basis, const float *terms)
{
  float sum = 0;

  for (gint i = 0; i < N_TERMS; i++)
    sum += basis[i] * terms[i];
  return sum;
}

typedef struct {
  LfxPatchFlow flow;
  float basis[2][N_TERMS];
} Patch;

/* Each row ends with its right-hand side. The matrix is positive definite. */
static void
solve (float system[N_TERMS][N_TERMS + 1], float *terms)
{
  for (gint pivot = 0; pivot < N_TERMS; pivot++) {
    for (gint row = 0; row < N_TERMS; row++) {
      const float factor =
          row == pivot ? 0 : system[row][pivot] / system[pivot][pivot];

      for (gint i = 0; i <= N_TERMS; i++)
        system[row][i] -= factor * system[pivot][i];
    }
  }
  for (gint i = 0; i < N_TERMS; i++)
    terms[i] = system[i][N_TERMS] / system[i][i];
}

/* One round of least squares, in which a patch counts less the further it is
 * from @terms. Returns the weight of those that agree. */
static float
refit (const Patch *patches, float margin, float *terms)
{
  float system[N_TERMS][N_TERMS + 1] = { { 0 } }, support = 0;

  for (const Patch *patch = patches; patch < patches + LFX_N_PATCHES; patch++) {
    const LfxPatchFlow *flow = &patch->flow;
    const float *across = patch->basis[0], *down = patch->basis[1];
    const float x = flow->shift[0] - apply (across, terms);
    const float y = flow->shift[1] - apply (down, terms);
    const float miss =
        flow->xx * x * x + 2 * flow->xy * x * y + flow->yy * y * y;
    const float share = 1 / (1 + miss / (margin * margin));
    const float weight = flow->weight * share * share;

    support += weight;
    for (gint row = 0; row < N_TERMS; row++) {
      const float a = weight * (flow->xx * across[row] + flow->xy * down[row]);
      const float b = weight * (flow->xy * across[row] + flow->yy * down[row]);

      for (gint i = 0; i < N_TERMS; i++)
        system[row][i] += a * across[i] + b * down[i];
      system[row][N_TERMS] += a * flow->shift[0] + b * flow->shift[1];
    }
  }
  for (gint i = 0; i < N_TERMS; i++)
    system[i][i] += stiffness[i] * (i <= DOWN ? support + 0.01f : 4);
  solve (system, terms);
  return support;
}

/* Improves @way, which must be right to about a cell. */
static float
fit (const LfxCameraMotion *self, const LfxStructure *now, const float *framed,
    float *way)
{
  Patch patches[LFX_N_PATCHES];
  float support = 0;

  for (gint i = 0; i < LFX_N_PATCHES; i++) {
    Patch *patch = &patches[i];
    float center[2];

    lfx_patch_center (i, center);
    find_basis (self->aspect, center[0], center[1], patch->basis);
    for (gint axis = 0; axis < 2; axis++)
      patch->flow.shift[axis] = apply (patch->basis[axis], way);
    lfx_patch_flow_find (&patch->flow, i, &self->anchor, now, framed);
  }
  for (gint round = 0; round < N_ROUNDS; round++)
    support = refit (patches, MARGIN * (float) MAX (8 >> round, 1), way);

  /* The wide margin lets a large figure drag the fit along, so a camera at rest
   * gets a second hearing. */
  float rest[N_TERMS], rest_support = 0;
  memcpy (rest, self->from, sizeof rest);
  for (gint round = 0; round < 2; round++)
    rest_support = refit (patches, MARGIN / 2, rest);
  if (rest_support < REST_SUPPORT * support)
    return support;
  memcpy (way, rest, sizeof rest);
  return rest_support;
}

/* Fits @way from where it expects the picture, and if the picture is not much
 * like that, also from the best match. That may be a large figure's, so the
 * patches decide. Returns their support, or 0 if the picture is lost. */
static float
find_way (const LfxCameraMotion *self, const LfxStructure *now,
    const float *framed, float *way)
{
  const float cells_across = LFX_GRID_COLUMNS / (LFX_GRID_ROWS * self->aspect);
  const float x = CLAMP (way[RIGHT] * cells_across, -12, 12);
  const float y = CLAMP (way[DOWN], -8, 8);
  const float expected = lfx_structure_likeness (&self->anchor, now,
      (gint) lrintf (x), (gint) lrintf (y));
  const float support = fit (self, now, framed, way);
  gint shift[2];

  if (expected >= EXPECTED_LIKENESS)
    return support;

  const float best = lfx_structure_match (&self->anchor, now, shift);
  if (lfx_max (best, expected) < LOST_LIKENESS) {
    memcpy (way, self->from, sizeof self->from);
    return 0;
  }

  float other[N_TERMS] = { [RIGHT] = (float) shift[0] / cells_across,
    [DOWN] = (float) shift[1] };
  const float other_support =
      best > expected + 0.05f ? fit (self, now, framed, other) : 0;
  if (other_support <= support)
    return support;
  memcpy (way, other, sizeof other);
  return other_support;
}

static void
drop_anchor (LfxCameraMotion *self, const LfxStructure *now)
{
  self->anchor = *now;
  self->anchor_age = 0;
  self->anchor_support = 0;
  memset (self->way, 0, sizeof self->way);
}

void
lfx_camera_motion_update (LfxCameraMotion *self, const LfxFrameParams *frame,
    const LfxMeter *meter)
{
  LfxStructure now;
  float reach = 0;

  lfx_structure_find (&now, meter->cuts.luma, meter->framed);
  if (meter->is_cut || !self->running) {
    *self = (LfxCameraMotion){ .running = TRUE, .anchor = now };
    self->aspect = (float) frame->aspect;
    return;
  }

  self->aspect = (float) frame->aspect;
  for (gint i = 0; i < N_TERMS; i++) {
    self->from[i] = self->to[i] = self->way[i];
    self->to[i] += self->step[i];
  }
  /* Through a white or black frame, the camera is taken to go on. */
  if (meter->cuts.is_blank && self->anchor_age < ANCHOR_TIME) {
    memcpy (self->way, self->to, sizeof self->way);
    self->anchor_age += 4 * frame->elapsed;
    return;
  }

  const float support = find_way (self, &now, meter->framed, self->to);
  for (gint i = 0; i < N_TERMS; i++) {
    self->step[i] = self->to[i] - self->from[i];
    self->way[i] = self->to[i];
    reach += fabsf (self->way[i]);
  }
  self->anchor_age += frame->elapsed;
  self->anchor_support = lfx_max (self->anchor_support, support);
  if (reach > ANCHOR_REACH || self->anchor_age > ANCHOR_TIME ||
      support <= ANCHOR_SUPPORT * self->anchor_support)
    drop_anchor (self, &now);
}

void
lfx_camera_motion_carry (const LfxCameraMotion *self, gdouble position[2])
{
  static const gdouble cells[2] = { LFX_GRID_COLUMNS, LFX_GRID_ROWS };
  gdouble anchored[2];
  float basis[2][N_TERMS];

  find_basis (self->aspect, (float) position[0], (float) position[1], basis);
  for (gint axis = 0; axis < 2; axis++)
    anchored[axis] =
        position[axis] - apply (basis[axis], self->from) / cells[axis];
  /* A way is known by where it ends, so that is found in two steps. */
  for (gint round = 0; round < 2; round++) {
    for (gint axis = 0; axis < 2; axis++)
      position[axis] =
          CLAMP (anchored[axis] + apply (basis[axis], self->to) / cells[axis],
              -2, 3);
    find_basis (self->aspect, (float) position[0], (float) position[1], basis);
  }
}
