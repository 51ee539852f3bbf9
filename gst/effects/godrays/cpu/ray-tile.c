/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/cpu/ray-tile.h"

#include "effects/godrays/godrays-math.h"
#include "dsp/resample.h"
#include "effects/godrays/cpu/ramp.h"

#include "rays-kernels.h"
#include "rows-kernels.h"

#include <string.h>

#define NO_STEP G_MININT

/* The ends of a sliding window fall between rows. */
typedef struct {
  guint16 lead, before, after; /* fractions */
  float sum;
} WindowWeights;

typedef struct {
  const LfxWedge *wedge;
  LfxTarget target;
  const LfxRaysKernels *kernels;

  LfxLine slopes;
  gint n_rays;
  LfxSpan live; /* the rays that have not left the frame */

  /* At distance d, a ray's reach is d^2 most_reach spread / 0xffff. */
  guint16 *spread;
  gdouble least_reach;
  gint rim, end_of_disc;
  LfxRamp falloff;

  /* The window begins between step `tail`, which `before` holds, and the next,
   * which `after` holds. `sums` adds the steps from there up to `summed`. */
  gint tail, summed;
  guint16 *before, *after, *lead, *zeros, *mean, *shimmer;
  gint32 *sums;
} Sweep;

static inline gdouble
distance_of (const LfxWedge *wedge, gint step)
{
  return wedge->first_distance + step;
}

static void
aim (Sweep *sweep, LfxLine slopes, gint n)
{
  const LfxWedge *wedge = sweep->wedge;
  gdouble first = slopes.start, last = slopes.start + (n - 1) * slopes.step;
  gdouble least = MAX (0, MAX (first, -last)), most = MAX (-first, last);
  gdouble most_reach = wedge->reach_along + wedge->reach_across * most * most;
  const float along = (float) (0xffff * wedge->reach_along / most_reach);
  const float across = (float) (0xffff * wedge->reach_across / most_reach);
  const float start = (float) slopes.start, step = (float) slopes.step;
  guint16 *spread = sweep->spread;

  for (gint i = 0; i < n; i++) {
    float slope = start + (float) i * step;
    spread[i] = (guint16) (gint) (along + across * slope * slope);
  }
  sweep->slopes = slopes;
  sweep->n_rays = n;
  sweep->live = (LfxSpan){ 0, n };
  sweep->least_reach = wedge->reach_along + wedge->reach_across * least * least;
  sweep->rim = (gint) (0xffff * sweep->least_reach / most_reach);
  sweep->falloff = lfx_ramp_new (sweep->rim * wedge->falloff);
  sweep->end_of_disc =
      (gint) MIN (1 / sqrt (sweep->least_reach) + 1, G_MAXINT / 2);
  sweep->tail = NO_STEP;
  memset (sweep->sums, 0, n * sizeof *sweep->sums);

  if (wedge->shimmers) {
    const gdouble per_slope = (LFX_SHIMMER_SLOPES - 1) / 2.0;
    lfx_resample_words (sweep->target, sweep->shimmer, n, (LfxSpan){ 0, n },
        wedge->shimmer, LFX_SHIMMER_SLOPES,
        (LfxLine){ (slopes.start + 1) * per_slope, slopes.step * per_slope });
  }
}

static void
sample_row (const Sweep *sweep, gint step, gdouble distance, guint16 *out)
{
  const LfxWedge *wedge = sweep->wedge;
  gint row = CLAMP (wedge->first_row + wedge->direction * step, 0,
      wedge->open->height - 1);
  LfxLine line = { wedge->center + sweep->slopes.start * distance,
    sweep->slopes.step * distance };

  if (wedge->is_deep)
    lfx_resample_words (sweep->target, out, sweep->n_rays, sweep->live,
        lfx_plane_row (wedge->open, row), wedge->open->width, line);
  else
    lfx_resample_bytes (sweep->target, out, sweep->n_rays, sweep->live,
        lfx_plane_row (wedge->open, row), wedge->open->width, line);
}

static void
weigh_by_disc (const Sweep *sweep, gdouble distance, guint16 *samples)
{
  const gint first = sweep->live.start;

  /* The 2 keeps rounding from lighting anything past the rim. */
  sweep->kernels->weigh_by_disc (samples + first, sweep->spread + first,
      lfx_fraction (distance * distance * sweep->least_reach),
      MAX (sweep->rim - 2, 0), sweep->falloff.width, sweep->falloff.gain,
      sweep->falloff.gain_fraction, lfx_padded (sweep->live.end - first));
}

/* The light that the live rays gather at @step. It is exactly the same each
 * time, or it would not leave the sums again. */
static void
sample (const Sweep *sweep, gint step, guint16 *out)
{
  gdouble distance = MAX (distance_of (sweep->wedge, step), 0);

  if (step >= sweep->end_of_disc) {
    memset (out + sweep->live.start, 0,
        (sweep->live.end - sweep->live.start) * sizeof *out);
    return;
  }
  sample_row (sweep, step, distance, out);
  weigh_by_disc (sweep, distance, out);
}

/* Makes the window hold the steps from @tail up to, but without, @step. */
static void
slide_window (Sweep *sweep, gint tail, gint step)
{
  const gint first = sweep->live.start,
             n = lfx_padded (sweep->live.end - first);

  if (sweep->tail == NO_STEP) {
    sample (sweep, tail, sweep->before);
    sample (sweep, tail + 1, sweep->after);
    sweep->tail = tail;
    sweep->summed = tail + 2;
  }
  while (sweep->tail < tail) {
    guint16 *spent = sweep->before;

    sweep->before = sweep->after;
    sweep->after = spent;
    sweep->tail++;
    sample (sweep, sweep->tail + 1, sweep->after);
    if (sweep->tail + 1 < sweep->summed)
      sweep->kernels->take_from_sums (sweep->sums + first, sweep->after + first,
          n);
  }
  for (gint i = MAX (sweep->summed, tail + 2);
       i < MIN (step, sweep->end_of_disc); i++) {
    sample (sweep, i, sweep->lead);
    sweep->kernels->add_to_sums (sweep->sums + first, sweep->lead + first, n);
  }
}

/* Integrates the line through the samples, from @into a step past the tail to
 * @whole steps past it, which is at least 2. */
static WindowWeights
window_weights (gdouble into, gint whole)
{
  const gdouble end = GODRAYS_END_SHARE, each = (1 - 2 * end) / (whole - into);

  return (WindowWeights){
    .lead = lfx_fraction (each / 2 + end),
    .before = lfx_fraction ((each * (1 - into) / 2 + end) * (1 - into)),
    .after = lfx_fraction (each * (1 - into * into / 2) + end * into),
    .sum = (float) each,
  };
}

/* Leaves each live ray's light at @step in mean, or returns FALSE if it is 0.
 */
static gboolean
find_mean (Sweep *sweep, gint step)
{
  const LfxWedge *wedge = sweep->wedge;
  const gint first = sweep->live.start,
             n = lfx_padded (sweep->live.end - first);
  gdouble start =
      (1 - wedge->length) * distance_of (wedge, step) - wedge->first_distance;
  gint tail = (gint) floor (start);
  const guint16 *lead = sweep->zeros;

  if (tail >= sweep->end_of_disc)
    return FALSE;

  slide_window (sweep, tail, step);
  if (step < sweep->end_of_disc) {
    sample (sweep, step, sweep->lead);
    lead = sweep->lead;
  }

  WindowWeights weights = window_weights (start - tail, step - tail);
  sweep->kernels->window_mean (sweep->mean + first, sweep->sums + first,
      lead + first, sweep->before + first, sweep->after + first, weights.lead,
      weights.before, weights.after, weights.sum, n);
  sweep->summed = step + 1;
  return TRUE;
}

/* The same for a window of a few pixels, which lies mostly between rows. */
static gboolean
find_short_mean (Sweep *sweep, gint step)
{
  const LfxWedge *wedge = sweep->wedge;
  const gdouble end = distance_of (wedge, step), window = wedge->length * end;
  const gint n_parts = (gint) ceil (1.7 * window + 0.7);

  if (end - window >= sweep->end_of_disc)
    return FALSE;

  for (gint part = 0; part < n_parts; part++) {
    gdouble distance = end - window * (part + 0.5) / n_parts;
    gdouble at = distance - wedge->first_distance, into = at - floor (at);

    sample_row (sweep, (gint) floor (at), distance, sweep->before);
    sample_row (sweep, (gint) floor (at) + 1, distance, sweep->after);
    lfx_rows_kernels (sweep->target)
        ->lerp (sweep->lead, sweep->before, sweep->after, lfx_fraction (into),
            sweep->n_rays);
    weigh_by_disc (sweep, distance, sweep->lead);
    sweep->kernels->add_to_sums (sweep->sums, sweep->lead, sweep->n_rays);
  }
  sweep->kernels->window_mean (sweep->mean, sweep->sums, sweep->zeros,
      sweep->zeros, sweep->zeros, 0, 0, 0, 1.0f / (float) n_parts,
      sweep->n_rays);
  return TRUE;
}

static void
retire_rays (Sweep *sweep, gdouble distance)
{
  const LfxWedge *wedge = sweep->wedge;
  gdouble least = MIN (-wedge->center / distance, 0);
  gdouble most = MAX ((wedge->open->width - 1 - wedge->center) / distance, 0);
  gdouble start = (least - sweep->slopes.start) / sweep->slopes.step - 1;
  gdouble end = (most - sweep->slopes.start) / sweep->slopes.step + 3;

  sweep->live.end = (gint) CLAMP (end, sweep->live.start, sweep->live.end);
  sweep->live.start =
      (gint) CLAMP (start, sweep->live.start, sweep->live.end) & ~15;
}

static void
draw_step (Sweep *sweep, const LfxRayTile *fan, gint step)
{
  const LfxWedge *wedge = sweep->wedge;
  const gdouble distance = distance_of (wedge, step);
  const gboolean exact = fan->per_slope == 0;
  gdouble from = exact ? -1 : (gdouble) fan->rays.start / fan->per_slope;
  gdouble to = exact ? 1 : (gdouble) fan->rays.end / fan->per_slope;
  LfxSpan pixels = lfx_pixels_between (wedge->center + from * distance,
      wedge->center + to * distance, wedge->open->width);
  const gint n = pixels.end - pixels.start;
  LfxLine slopes = { (pixels.start - wedge->center) / distance, 1 / distance };
  guint16 *out =
      lfx_plane_row (wedge->rays, wedge->first_row + wedge->direction * step);

  if (n == 0)
    return;
  if (exact)
    aim (sweep, slopes, n);
  else
    retire_rays (sweep, distance);

  out += pixels.start;
  if (!(exact ? find_short_mean (sweep, step) : find_mean (sweep, step))) {
    memset (out, 0, n * sizeof *out);
    return;
  }

  guint16 *live = sweep->mean + sweep->live.start;
  if (wedge->shimmers)
    lfx_rows_kernels (sweep->target)
        ->multiply (live, live, sweep->shimmer + sweep->live.start, 4,
            sweep->live.end - sweep->live.start);
  if (exact)
    memcpy (out, sweep->mean, n * sizeof *out);
  else
    lfx_resample_words (sweep->target, out, n, (LfxSpan){ 0, n }, sweep->mean,
        sweep->live.end,
        (LfxLine){ (slopes.start - from) * fan->per_slope,
            slopes.step * fan->per_slope });
}

void
lfx_ray_tile_draw (const LfxRayTile *fan, LfxWorker *worker)
{
  gint n = fan->per_slope ? fan->rays.end - fan->rays.start + 1
                          : fan->wedge->open->width;
  Sweep sweep = { fan->wedge, worker->target,
    lfx_rays_kernels (worker->target) };
  guint16 **rows[] = { &sweep.spread, &sweep.before, &sweep.after, &sweep.lead,
    &sweep.zeros, &sweep.mean, &sweep.shimmer };

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    *rows[i] = lfx_worker_row (worker, guint16, n);
  sweep.sums = lfx_worker_row (worker, gint32, n);
  memset (sweep.zeros, 0, n * sizeof *sweep.zeros);

  if (fan->per_slope)
    aim (&sweep,
        (LfxLine){ (gdouble) fan->rays.start / fan->per_slope,
            1.0 / fan->per_slope },
        n);
  for (gint step = fan->steps.start; step < fan->steps.end; step++)
    draw_step (&sweep, fan, step);
}
