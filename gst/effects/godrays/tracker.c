/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/tracker.h"

#include "scene/grid-cell.h"
#include "scene/motion.h"

#include <string.h>

#define COLUMNS LFX_GRID_COLUMNS
#define ROWS LFX_GRID_ROWS

#define NOT_SCENE (-100)

/* Less than this above the mean, and a frame has no light to follow. */
#define MIN_CONTRAST 0.02f
/* The light that is followed stays while it has this share of the best one. */
#define LOYALTY 0.8f
/* A light's area ends where it has lost this share of its height. */
#define AREA_DEPTH 0.25f
/* The share of the rays that is left in the middle of a long way. */
#define TRAVEL_STRENGTH 0.3f
#define LONG_WAY 0.15f

/* Of several lamps, one is taken up at this share of the best one's height,
 * and given up at this. */
#define TAKEN_HEIGHT 0.25f
#define LOST_HEIGHT 0.15f
/* A new lamp must be parted from the others by a dip of this share. */
#define PARTING_DEPTH 0.4f
/* A peak that is more cells away than this a frame later is another lamp. */
#define MAX_HOP 6

/* A binomial blur of about 1.7 cells, which thins a glint to a twentieth. */
static void
blur (float *cells)
{
  float across[LFX_GRID_CELLS];

  for (gint round = 0; round < 6; round++) {
    for (gssize y = 0; y < ROWS; y++) {
      const float *in = cells + y * COLUMNS;
      float *out = across + y * COLUMNS;

      out[0] = 3 * in[0] + in[1];
      for (gint x = 1; x < COLUMNS - 1; x++)
        out[x] = in[x - 1] + 2 * in[x] + in[x + 1];
      out[COLUMNS - 1] = in[COLUMNS - 2] + 3 * in[COLUMNS - 1];
    }
    for (gint y = 0; y < ROWS; y++) {
      const float *above = across + lfx_cell_at (0, y - 1),
                  *below = across + lfx_cell_at (0, y + 1);

      for (gint x = 0; x < COLUMNS; x++)
        cells[y * COLUMNS + x] =
            (above[x] + 2 * across[y * COLUMNS + x] + below[x]) / 16;
    }
  }
}

/* Neighbours 0 to 8 are the square around a cell. */
static gint
neighbor (gint cell, gint i)
{
  return lfx_cell_at (cell % COLUMNS + i % 3 - 1, cell / COLUMNS + i / 3 - 1);
}

static gint
climb (const float *cells, gint cell)
{
  for (gint from = -1; from != cell;) {
    from = cell;
    for (gint i = 0; i < 9; i++) {
      if (cells[neighbor (from, i)] > cells[cell])
        cell = neighbor (from, i);
    }
  }
  return cell;
}

/* Transparent parts are dark. A letterbox neither shines nor, in the blur, dims
 * the picture's edge. Returns the highest cell. */
static gint
find_heights (float *heights, const LfxMeter *meter)
{
  const float *framed = meter->framed;
  float share[LFX_GRID_CELLS], sum = 0, n_framed = 0;
  gint peak = 0;

  for (gint i = 0; i < LFX_GRID_CELLS; i++) {
    share[i] = framed[i];
    heights[i] = meter->weight[i] * meter->luma[i];
    sum += heights[i];
    n_framed += framed[i];
  }
  blur (heights);
  if (n_framed < LFX_GRID_CELLS)
    blur (share);
  for (gint i = 0; i < LFX_GRID_CELLS; i++) {
    heights[i] =
        framed[i] > 0 ? heights[i] / share[i] - sum / n_framed : NOT_SCENE;
    if (heights[i] > heights[peak])
      peak = i;
  }
  return peak;
}

typedef struct {
  gdouble center[2];
  gboolean is_apart; /* it holds no cell that was claimed before */
} Area;

/* The cells that @peak reaches without losing @depth of its height. Each counts
 * by its height above that, so none joins or leaves with a jump. They are added
 * to @claimed, unless that is NULL. */
static Area
flood (const float *heights, gint peak, float depth, guint8 *claimed)
{
  const float level = heights[peak] * (1 - depth);
  gint16 queue[LFX_GRID_CELLS] = { (gint16) peak };
  guint8 seen[LFX_GRID_CELLS] = { 0 };
  gdouble total = 0, x = 0, y = 0;
  gboolean is_apart = TRUE;

  seen[peak] = TRUE;
  for (gint next = 0, n_queued = 1; next < n_queued; next++) {
    gint cell = queue[next], column = cell % COLUMNS, row = cell / COLUMNS;
    gdouble weight = heights[cell] - level;

    total += weight;
    x += weight * (column + 0.5);
    y += weight * (row + 0.5);
    if (claimed) {
      is_apart &= !claimed[cell];
      claimed[cell] = TRUE;
    }
    for (gint i = 1; i < 9; i += 2) {
      gint other = neighbor (cell, i);

      if (!seen[other] && heights[other] > level) {
        seen[other] = TRUE;
        queue[n_queued++] = (gint16) other;
      }
    }
  }
  return (Area){ { x / total / COLUMNS, y / total / ROWS }, is_apart };
}

static gboolean
are_close (gint a, gint b)
{
  return abs (a % COLUMNS - b % COLUMNS) <= MAX_HOP &&
      abs (a / COLUMNS - b / COLUMNS) <= MAX_HOP;
}

static void
aim (LfxLamp *lamp, const float *heights, gint peak)
{
  const Area area = flood (heights, peak, AREA_DEPTH, NULL);

  lamp->followed = TRUE;
  lamp->peak = peak;
  memcpy (lamp->goal, area.center, sizeof lamp->goal);
  if (lamp->fade == 0)
    memcpy (lamp->position, area.center, sizeof lamp->position);
}

static gdouble
way_to_goal (const LfxLamp *lamp)
{
  return hypot (lamp->position[0] - lamp->goal[0],
      lamp->position[1] - lamp->goal[1]);
}

/* A light that is pinned to the picture does not travel far: it fades out in
 * the second place, and in at its goal. */
static void
follow_one (LfxLamp *lamps, const float *heights, gint best, gboolean is_pinned)
{
  const gint peak = lamps->followed ? climb (heights, lamps->peak) : best;

  aim (lamps, heights, heights[peak] >= LOYALTY * heights[best] ? peak : best);
  if (is_pinned && way_to_goal (lamps) > LONG_WAY && lamps[1].fade == 0) {
    lamps[1] = lamps[0];
    memcpy (lamps[1].goal, lamps[0].position, sizeof lamps->goal);
    memcpy (lamps[0].position, lamps[0].goal, sizeof lamps->goal);
    lamps[0].fade = 0;
  }
}

/* Where two lamps have run together, the first keeps the area. */
static void
keep_lamps (LfxLamp *lamps, gint n, const float *heights, float least,
    guint8 *claimed)
{
  for (LfxLamp *lamp = lamps; lamp < lamps + n; lamp++) {
    const gint peak = climb (heights, lamp->peak);

    lamp->followed = lamp->followed && heights[peak] >= least &&
        are_close (peak, lamp->peak) &&
        flood (heights, peak, AREA_DEPTH, claimed).is_apart;
    if (lamp->followed)
      aim (lamp, heights, peak);
  }
}

/* The highest peak that is a lamp of its own, or -1. */
static gint
find_new_lamp (const float *heights, float least, guint8 *claimed)
{
  for (;;) {
    gint peak = -1;

    for (gint i = 0; i < LFX_GRID_CELLS; i++) {
      if (!claimed[i] && heights[i] >= (peak < 0 ? least : heights[peak]))
        peak = i;
    }
    if (peak < 0 || flood (heights, peak, PARTING_DEPTH, claimed).is_apart)
      return peak;
  }
}

/* A lamp that comes back while it fades gets its old place. */
static LfxLamp *
find_place (LfxLamp *lamps, gint n, gint peak)
{
  LfxLamp *place = NULL;

  for (LfxLamp *lamp = lamps; lamp < lamps + n; lamp++) {
    if (!lamp->followed && lamp->fade > 0 && are_close (lamp->peak, peak))
      return lamp;
    if (!lamp->followed && lamp->fade == 0 && !place)
      place = lamp;
  }
  return place;
}

/* Gives up the weakest lamp for a clearly better one, one at a time. */
static void
make_room (LfxLamp *lamps, gint n, const float *heights, gint peak)
{
  LfxLamp *weakest = lamps;

  for (LfxLamp *lamp = lamps; lamp < lamps + n; lamp++) {
    if (!lamp->followed)
      return;
    if (heights[lamp->peak] < heights[weakest->peak])
      weakest = lamp;
  }
  weakest->followed = heights[weakest->peak] >= LOYALTY * heights[peak];
}

static void
follow_several (LfxLamp *lamps, gint n, const float *heights, gint best)
{
  const float least = lfx_max (TAKEN_HEIGHT * heights[best], MIN_CONTRAST);
  guint8 claimed[LFX_GRID_CELLS] = { 0 };
  gint peak;

  keep_lamps (lamps, n, heights, least * LOST_HEIGHT / TAKEN_HEIGHT, claimed);
  while ((peak = find_new_lamp (heights, least, claimed)) >= 0) {
    LfxLamp *place = find_place (lamps, n, peak);

    if (!place) {
      make_room (lamps, n, heights, peak);
      break;
    }
    aim (place, heights, peak);
  }
}

/* Whether the best light came, and all that were followed went, in one frame.
 * One that has only moved is still up the slope from where it was. */
static gboolean
lights_were_exchanged (const LfxTracker *tracker, const float *heights,
    gint best)
{
  gboolean had_light = FALSE;

  for (gint i = 0; i < LFX_MAX_LIGHTS; i++) {
    const LfxLamp *lamp = &tracker->lamps[i];
    const float height = tracker->heights[lamp->peak];

    if (!lamp->followed || height < MIN_CONTRAST)
      continue;

    const gint peak = climb (heights, lamp->peak);
    if (heights[peak] > 0.5f * height &&
        (heights[lamp->peak] > 0.5f * height || are_close (peak, lamp->peak)))
      return FALSE;
    had_light = TRUE;
  }
  return had_light && tracker->heights[best] < 0.5f * heights[best];
}

static void
carry_lamps (LfxTracker *tracker, const float *heights)
{
  for (gint i = 0; i < LFX_MAX_LIGHTS; i++) {
    LfxLamp *lamp = &tracker->lamps[i];
    gdouble shift[2];

    if (lamp->fade == 0)
      continue;
    lfx_motion_find (tracker->heights, heights, NOT_SCENE, lamp->position,
        shift);
    for (gint axis = 0; axis < 2; axis++) {
      lamp->position[axis] = CLAMP (lamp->position[axis] + shift[axis], 0, 1);
      lamp->goal[axis] = CLAMP (lamp->goal[axis] + shift[axis], 0, 1);
    }
  }
}

static void
move_lamps (LfxTracker *tracker, const LfxFrameParams *frame, gboolean afresh)
{
  const gdouble time = lfx_rays_params (frame)->track_time;
  const gdouble decay = afresh ? 0 : lfx_frame_decay (frame, time);
  const gdouble step = afresh || time == 0 ? 1 : frame->elapsed / time;

  for (gint i = 0; i < LFX_MAX_LIGHTS; i++) {
    LfxLamp *lamp = &tracker->lamps[i];

    for (gint axis = 0; axis < 2; axis++)
      lamp->position[axis] =
          lamp->goal[axis] + (lamp->position[axis] - lamp->goal[axis]) * decay;
    lamp->fade = CLAMP (lamp->fade + (lamp->followed ? step : -step), 0, 1);
  }

  const float way = (float) way_to_goal (tracker->lamps);
  const gdouble steadiness = lfx_rays_params (frame)->lights > 1
      ? 1
      : lfx_lerp (1, TRAVEL_STRENGTH, lfx_ramp (LONG_WAY, 0.4f, way));
  tracker->steadiness =
      steadiness + (tracker->steadiness - steadiness) * pow (decay, 3);
}

gboolean
lfx_tracker_follow (LfxTracker *tracker, const LfxFrameParams *frame,
    const LfxMeter *meter)
{
  const LfxRaysParams *params = lfx_rays_params (frame);
  const gint n = (gint) params->lights;
  LfxLamp *lamps = tracker->lamps;
  float heights[LFX_GRID_CELLS];
  const gint best = find_heights (heights, meter);
  gboolean afresh = frame->restart || !tracker->running;

  /* With nothing in sight, a light waits at the fixed position. */
  if (afresh) {
    *tracker = (LfxTracker){ .running = TRUE };
    lamps[0] = (LfxLamp){ TRUE, .goal = { params->light_x, params->light_y } };
  } else if (meter->is_cut) {
    tracker->awaits_light = TRUE;
  }

  if (heights[best] >= MIN_CONTRAST) {
    afresh = afresh || tracker->awaits_light ||
        lights_were_exchanged (tracker, heights, best);
    if (afresh)
      memset (lamps, 0, sizeof tracker->lamps);
    else if (params->track_motion)
      carry_lamps (tracker, heights);
    if (n == 1)
      follow_one (lamps, heights, best, params->track_motion);
    else
      follow_several (lamps, n, heights, best);
    tracker->awaits_light = FALSE;
  }
  for (gint i = n; i < LFX_MAX_LIGHTS; i++)
    lamps[i].followed = FALSE;
  memcpy (tracker->heights, heights, sizeof heights);
  move_lamps (tracker, frame, afresh);
  return afresh;
}
