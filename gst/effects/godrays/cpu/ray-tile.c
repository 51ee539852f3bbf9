/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/cpu/ray-tile.h"

#include "effects/godrays/cpu/ramp.h"
#include "effects/godrays/godrays-math.h"

#include "rays-kernels.h"
#include "rows-kernels.h"

#include <string.h>

#define NO_STEP G_MININT
/* More rows of samples than this would not stay in cache, so they are taken
 * again when they leave the window. */
#define MAX_HISTORY 256
/* Rows are too far apart for the processor to foresee the next. */
#define PREFETCH_STEPS 3
#define CACHE_LINE 64

typedef struct {
  const LfxWedge *wedge;

  LfxLine slopes;
  gint n_rays;
  LfxSpan live; /* the rays that have not left the frame */

  /* At distance d, a ray is d^2 least_area spread / rim squared radii out. */
  guint16 *spread;
  gdouble least_area;
  gint rim, end_of_disc;
  LfxRamp falloff;
  guint16 *inner, *outer; /* the pattern */

  /* The window begins between step `tail`, which `before` holds, and the next,
   * which `after` holds. `sums` adds the steps from there up to `summed`. */
  gint tail, summed;
  const guint16 *before, *after;
  gint32 *sums;
  /* n_history rows, with each step up to last_kept at its remainder */
  guint16 *history;
  gint n_history, history_stride, last_kept;
  guint16 *ends[2], *lead, *zeros, *mean;
} Sweep;

static inline gdouble
distance_of (const LfxWedge *wedge, gint step)
{
  return wedge->first_distance + step;
}

static inline gint
count_live (const Sweep *sweep)
{
  return lfx_padded (lfx_span_length (sweep->live));
}

static void
aim_pattern (const Sweep *sweep, guint16 *out, const guint16 *table)
{
  const LfxLine from = sweep->wedge->slopes, to = sweep->slopes;

  lfx_resample_words (out, sweep->n_rays, sweep->live, table,
      sweep->wedge->n_slopes,
      (LfxLine){ (to.start - from.start) / from.step, to.step / from.step });
}

static void
aim (Sweep *sweep, LfxLine slopes, gint n)
{
  const LfxWedge *wedge = sweep->wedge;
  gdouble first = slopes.start, last = slopes.start + (n - 1) * slopes.step;
  gdouble least = MAX (0, MAX (first, -last)), most = MAX (-first, last);
  gdouble most_area = wedge->area_along + wedge->area_across * most * most;
  const float along = (float) (0xffff * wedge->area_along / most_area);
  const float across = (float) (0xffff * wedge->area_across / most_area);
  const float start = (float) slopes.start, step = (float) slopes.step;
  guint16 *spread = sweep->spread;

  for (gint i = 0; i < n; i++) {
    float slope = start + (float) i * step;
    spread[i] = (guint16) (gint) (along + across * slope * slope);
  }
  sweep->slopes = slopes;
  sweep->n_rays = n;
  sweep->live = (LfxSpan){ 0, n };
  sweep->least_area = wedge->area_along + wedge->area_across * least * least;
  sweep->rim = (gint) (0xffff * sweep->least_area / most_area);
  sweep->falloff = lfx_ramp_new (sweep->rim * wedge->falloff);
  sweep->end_of_disc =
      (gint) MIN (1 / sqrt (sweep->least_area) + 1, G_MAXINT / 2);
  sweep->tail = NO_STEP;
  memset (sweep->sums, 0, lfx_padded (n) * sizeof *sweep->sums);

  if (wedge->n_slopes > 0)
    aim_pattern (sweep, sweep->outer, wedge->outer);
  if (wedge->has_streaks)
    aim_pattern (sweep, sweep->inner, wedge->inner);
}

/* Whether any ray is in the core at @distance. Then @outward makes each one's
 * spread into godrays_outward. */
static gboolean
is_in_core (const Sweep *sweep, gdouble distance, LfxRamp *outward)
{
  const gdouble least =
      distance * distance * sweep->least_area / sweep->wedge->core_area;

  if (least >= 1)
    return FALSE;
  *outward = lfx_ramp_new (sweep->rim / MAX (least, 1e-9));
  return TRUE;
}

/* Asks for positions @from to @to of the row that comes a few after @step. GCC
 * drops the call of a function that only prefetches, unless it is inlined. */
static inline __attribute__ ((always_inline)) void
prefetch (const LfxWedge *wedge, const LfxPlane *plane, gint sample_size,
    gint step, gdouble from, gdouble to)
{
  const gint y = wedge->first_row + wedge->direction * (step + PREFETCH_STEPS);
  const gint end = sample_size * (gint) MIN (to, plane->width);

  if (y < 0 || y >= plane->height)
    return;
  for (gint i = sample_size * (gint) CLAMP (from, 0, plane->width);
       i < end + CACHE_LINE; i += CACHE_LINE)
    __builtin_prefetch ((guint8 *) lfx_plane_row (plane, y) + i);
}

static void
sample_row (const Sweep *sweep, gint step, gdouble distance, guint16 *out)
{
  const LfxWedge *wedge = sweep->wedge;
  const gint y = CLAMP (wedge->first_row + wedge->direction * step, 0,
      wedge->open->height - 1);
  const gdouble samples = 1 << wedge->shift;
  const LfxLine line = {
    (wedge->center + sweep->slopes.start * distance + 0.5) * samples - 0.5,
    sweep->slopes.step * distance * samples
  };

  prefetch (wedge, wedge->open, wedge->is_deep ? 2 : 1, step, line.start,
      line.start + sweep->n_rays * line.step);
  if (wedge->is_deep)
    lfx_resample_words (out, sweep->n_rays, sweep->live,
        lfx_plane_row (wedge->open, y), wedge->open->width, line);
  else
    lfx_resample_bytes (out, sweep->n_rays, sweep->live,
        lfx_plane_row (wedge->open, y), wedge->open->width, line);
}

static void
weigh (const Sweep *sweep, gdouble distance, guint16 *samples)
{
  const LfxWedge *wedge = sweep->wedge;
  const gint first = sweep->live.start, n = count_live (sweep);
  LfxRamp ramp;

  if (wedge->definition > 0 && is_in_core (sweep, distance, &ramp))
    lfx_rays_blend_core (samples + first, sweep->spread + first, wedge->core,
        wedge->definition, ramp.width, ramp.gain, ramp.gain_fraction, n);

  /* The 2 keeps rounding from lighting anything past the rim. */
  ramp = sweep->falloff;
  lfx_rays_weigh_by_disc (samples + first, sweep->spread + first,
      lfx_fraction (distance * distance * sweep->least_area),
      MAX (sweep->rim - 2, 0), ramp.width, ramp.gain, ramp.gain_fraction, n);
}

static inline gboolean
is_lit (const Sweep *sweep, gint step)
{
  return step >= sweep->wedge->first_open_step && step < sweep->end_of_disc;
}

/* The light that the live rays gather at @step, which is -1 at least. It is
 * exactly the same each time, or it would not leave the sums again. */
static const guint16 *
sample (const Sweep *sweep, gint step, guint16 *spare)
{
  const gdouble distance = MAX (distance_of (sweep->wedge, step), 0);
  const gboolean is_kept = sweep->n_history > 0 && step <= sweep->last_kept;
  guint16 *out = is_kept ? sweep->history +
          (gssize) ((step + 1) % sweep->n_history) * sweep->history_stride
                         : spare;

  if (!is_lit (sweep, step))
    return sweep->zeros;
  if (!is_kept || step >= sweep->summed) {
    sample_row (sweep, step, distance, out);
    weigh (sweep, distance, out);
  }
  return out;
}

static void
open_window (Sweep *sweep, gint tail)
{
  sweep->tail = sweep->summed = tail;
  sweep->before = sample (sweep, tail, sweep->ends[tail & 1]);
  sweep->after = sample (sweep, tail + 1, sweep->ends[(tail + 1) & 1]);
  sweep->summed = tail + 2;
}

/* Makes the window hold the steps from @tail up to, but without, @step. Returns
 * whether `after` has yet to be taken from the sums. */
static gboolean
slide_window (Sweep *sweep, gint tail, gint step)
{
  const gint first = sweep->live.start, n = count_live (sweep);
  gboolean is_summed = FALSE;

  if (sweep->tail == NO_STEP)
    open_window (sweep, tail);
  while (sweep->tail < tail) {
    const gint next = ++sweep->tail + 1;

    if (is_summed)
      lfx_rays_take_from_sums (sweep->sums + first, sweep->after + first, n);
    sweep->before = sweep->after;
    sweep->after = sample (sweep, next, sweep->ends[next & 1]);
    is_summed = next < sweep->summed && is_lit (sweep, next);
  }
  for (gint i =
           MAX (sweep->summed, MAX (tail + 2, sweep->wedge->first_open_step));
       i < MIN (step, sweep->end_of_disc); i++)
    lfx_rays_add_to_sums (sweep->sums + first,
        sample (sweep, i, sweep->lead) + first, n);
  return is_summed;
}

/* Leaves each live ray's light at @step in mean, or returns FALSE if it is 0.
 * It integrates the line through the samples, from a point @into a step past
 * the tail. */
static gboolean
find_mean (Sweep *sweep, gint step)
{
  const LfxWedge *wedge = sweep->wedge;
  const gint first = sweep->live.start;
  const gdouble start =
      (1 - wedge->length) * distance_of (wedge, step) - wedge->first_distance;
  const gint tail = (gint) floor (start);

  if (tail >= sweep->end_of_disc)
    return FALSE;

  const gboolean slid = slide_window (sweep, tail, step);
  const gdouble into = start - tail, end = GODRAYS_END_SHARE;
  const gdouble each = (1 - 2 * end) / (step - start);

  (slid ? lfx_rays_sliding_mean : lfx_rays_window_mean) (sweep->mean + first,
      sweep->sums + first, sample (sweep, step, sweep->lead) + first,
      sweep->before + first, sweep->after + first,
      lfx_fraction (each / 2 + end),
      lfx_fraction ((each * (1 - into) / 2 + end) * (1 - into)),
      lfx_fraction (each * (1 - into * into / 2) + end * into), (float) each,
      count_live (sweep));
  sweep->summed = step + 1;
  return TRUE;
}

/* The same for a window of a few pixels, which lies mostly between rows. */
static gboolean
find_short_mean (Sweep *sweep, gint step)
{
  const LfxWedge *wedge = sweep->wedge;
  const gdouble end = distance_of (wedge, step), window = wedge->length * end;
  const gint n_parts = (gint) ceil (1.7 * window + 0.7), n = count_live (sweep);

  if (end - window >= sweep->end_of_disc)
    return FALSE;

  for (gint part = 0; part < n_parts; part++) {
    gdouble distance = end - window * (part + 0.5) / n_parts;
    gdouble at = distance - wedge->first_distance, into = at - floor (at);

    for (gint i = 0; i < 2; i++)
      sample_row (sweep, (gint) floor (at) + i, distance, sweep->ends[i]);
    lfx_rows_lerp (sweep->lead, sweep->ends[0], sweep->ends[1],
        lfx_fraction (into), n);
    weigh (sweep, distance, sweep->lead);
    lfx_rays_add_to_sums (sweep->sums, sweep->lead, n);
  }
  lfx_rays_window_mean (sweep->mean, sweep->sums, sweep->zeros, sweep->zeros,
      sweep->zeros, 0, 0, 0, 1.0f / (float) n_parts, n);
  return TRUE;
}

static void
apply_pattern (const Sweep *sweep, gdouble distance)
{
  const gint first = sweep->live.start, n = count_live (sweep);
  const guint16 *pattern = sweep->outer + first;
  LfxRamp ramp;

  if (sweep->wedge->has_streaks && is_in_core (sweep, distance, &ramp)) {
    lfx_rays_grow_pattern (sweep->lead, sweep->spread + first,
        sweep->inner + first, pattern, ramp.width, ramp.gain,
        ramp.gain_fraction, n);
    pattern = sweep->lead;
  }
  lfx_rays_modulate (sweep->mean + first, pattern, n);
}

static void
retire_rays (Sweep *sweep, const LfxRayTile *tile, gdouble per_distance)
{
  const LfxWedge *wedge = sweep->wedge;
  const gdouble per_pixel = tile->per_slope * per_distance;
  const gdouble start =
      MIN (-wedge->center, 0) * per_pixel - tile->rays.start - 1;
  const gdouble end =
      MAX (wedge->rays->width - 1 - wedge->center, 0) * per_pixel -
      tile->rays.start + 3;

  sweep->live.end = (gint) CLAMP (end, sweep->live.start, sweep->live.end);
  sweep->live.start =
      (gint) CLAMP (start, sweep->live.start, sweep->live.end) & ~15;
}

/* Draws the slopes @from up to @to. */
static void
draw_step (Sweep *sweep, const LfxRayTile *tile, gint step, gdouble from,
    gdouble to)
{
  const LfxWedge *wedge = sweep->wedge;
  const gdouble distance = distance_of (wedge, step);
  const gdouble per_distance = 1 / distance;
  const gboolean exact = tile->per_slope == 0;
  LfxSpan pixels = lfx_pixels_between (wedge->center + from * distance,
      wedge->center + to * distance, wedge->rays->width);
  const gint n = lfx_span_length (pixels);
  LfxLine slopes = { (pixels.start - wedge->center) * per_distance,
    per_distance };
  guint16 *out =
      lfx_plane_row (wedge->rays, wedge->first_row + wedge->direction * step);

  if (n == 0)
    return;
  if (exact)
    aim (sweep, slopes, n);
  else
    retire_rays (sweep, tile, per_distance);

  prefetch (wedge, wedge->rays, sizeof *out, step, pixels.start, pixels.end);
  out += pixels.start;
  if (!(exact ? find_short_mean (sweep, step) : find_mean (sweep, step))) {
    memset (out, 0, n * sizeof *out);
    return;
  }

  if (wedge->n_slopes > 0)
    apply_pattern (sweep, distance);
  if (exact)
    memcpy (out, sweep->mean, n * sizeof *out);
  else
    lfx_resample_words (out, n, (LfxSpan){ 0, n }, sweep->mean, sweep->live.end,
        (LfxLine){ (slopes.start - from) * tile->per_slope,
            slopes.step * tile->per_slope });
}

static void
prepare_history (Sweep *sweep, const LfxRayTile *tile, LfxWorker *worker)
{
  const gdouble length = tile->wedge->length, end = tile->steps.end + 1;

  sweep->last_kept = (gint) MIN ((1 - length) * end + 1, sweep->end_of_disc);

  const gdouble n_rows = MIN (length * end, sweep->last_kept) + 4;
  if (n_rows > MAX_HISTORY)
    return;
  sweep->n_history = (gint) n_rows;
  /* Sampling spills past the end of a row. */
  sweep->history_stride = lfx_padded (sweep->n_rays) + 32;
  sweep->history = lfx_worker_row (worker, guint16,
      sweep->n_history * sweep->history_stride);
}

void
lfx_ray_tile_draw (const LfxRayTile *tile, LfxWorker *worker)
{
  const gint n = tile->per_slope ? lfx_span_length (tile->rays) + 1
                                 : tile->wedge->rays->width;
  Sweep sweep = { tile->wedge };
  guint16 **rows[] = { &sweep.spread, &sweep.inner, &sweep.outer,
    &sweep.ends[0], &sweep.ends[1], &sweep.lead, &sweep.mean };
  gdouble from = -1, to = 1;

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    *rows[i] = lfx_worker_row (worker, guint16, n);
  sweep.sums = lfx_worker_row (worker, gint32, n);
  sweep.zeros = lfx_worker_filled_row (worker, n, 0);
  if (!lfx_worker_is_ready (worker))
    return;

  if (tile->per_slope) {
    from = (gdouble) tile->rays.start / tile->per_slope;
    to = (gdouble) tile->rays.end / tile->per_slope;
    aim (&sweep, (LfxLine){ from, 1.0 / tile->per_slope }, n);
    prepare_history (&sweep, tile, worker);
    if (!lfx_worker_is_ready (worker))
      return;
  }
  for (gint step = tile->steps.start; step < tile->steps.end; step++)
    draw_step (&sweep, tile, step, from, to);
}
