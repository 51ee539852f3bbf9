/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/cpu/composite.h"

#include "effects/godrays/cpu/coverage.h"
#include "effects/godrays/cpu/ramp.h"

#include "light-rows-kernels.h"
#include "rows-kernels.h"
#include "transmittance-kernels.h"

static LfxSpan
all_columns (const LfxStrip *strip)
{
  return (LfxSpan){ 0, strip->context->input.width };
}

static gboolean
adds_coverage (const LfxCpuContext *context)
{
  return context->input.has_alpha &&
      lfx_rays_params (context->frame)->alpha_mode != GODRAYS_ALPHA_KEEP;
}

static gboolean
is_opaque (const LfxStrip *strip)
{
  const LfxPicture *input = &strip->context->input;

  return lfx_picture_row_is_opaque (input, strip->y) &&
      lfx_picture_row_is_opaque (input, strip->y + strip->n_rows - 1);
}

/* Mixes by itself, because mixing straight colours would show those that are
 * hidden. */
static void
write_coverage (LfxStrip *strip, const LfxLightRows *light)
{
  const LfxRaysParams *params = lfx_rays_params (strip->context->frame);
  const gboolean shows_video = params->output == GODRAYS_COMPOSITE;
  const LfxCoverage coverage = { shows_video ? params->blend : GODRAYS_ADD,
    params->alpha_mode == GODRAYS_ALPHA_STRAIGHT, shows_video,
    { (float) light->gains[0], (float) light->gains[1],
        (float) light->gains[2] },
    (float) strip->mix, (float) params->opacity };

  strip->has_alpha = TRUE;
  lfx_strip_read (strip, all_columns (strip));
  for (gint i = 0; i < strip->n_rows; i++)
    lfx_coverage_blend (&strip->rows[i], light->rows[i], &coverage,
        all_columns (strip).end);
  strip->mix = 1;
  lfx_strip_write (strip, all_columns (strip));
  strip->mix = params->base.mix;
}

/* Writes the strip's colours as an opaque picture. */
static void
write_opaque (LfxStrip *strip)
{
  const gint n = lfx_padded (all_columns (strip).end);

  strip->has_alpha = TRUE;
  for (gint i = 0; i < strip->n_rows; i++)
    lfx_rows_fill (strip->rows[i].channel[3], LFX_LEVEL_ONE, n);
  lfx_strip_write (strip, all_columns (strip));
}

static void
write_rays (LfxStrip *strip, const LfxLightRows *light)
{
  for (gint c = 0; c < 3; c++) {
    const LfxRamp ramp =
        lfx_ramp_new (LFX_LEVEL_ONE / MAX (light->gains[c], 1e-9));

    for (gint i = 0; i < strip->n_rows; i++)
      lfx_light_rows_limit_light (strip->rows[i].channel[c], light->rows[i][c],
          ramp.width, ramp.gain, ramp.gain_fraction,
          lfx_padded (all_columns (strip).end));
  }
  write_opaque (strip);
}

static void
composite_band (LfxLightReader *reader, gint band, LfxWorker *worker)
{
  const LfxCpuContext *context = reader->plan->context;
  const LfxRaysParams *params = lfx_rays_params (context->frame);
  const gboolean shows_video = params->output == GODRAYS_COMPOSITE;
  LfxLightRows light;
  LfxStrip strip;

  lfx_strip_init (&strip, context, worker, band);
  while (lfx_strip_next (&strip)) {
    const gboolean covers = adds_coverage (context) &&
        !(shows_video && params->opacity == 1 && is_opaque (&strip));

    if (shows_video && !covers) {
      lfx_light_reader_blend (reader, &strip);
      continue;
    }
    lfx_light_reader_read (reader, &strip, &light);
    (covers ? write_coverage : write_rays) (&strip, &light);
  }
}

/* A job is a band of cells, which fills the cache lines that it reads. */
static gint
count_bands_per_job (const LfxLightPlan *plan)
{
  return plan->cells->frame.height < plan->context->frame->height ? 2 : 1;
}

static void
composite_bands (gconstpointer data, gint job, LfxWorker *worker)
{
  const LfxLightPlan *plan = data;
  const gint n_rows = count_bands_per_job (plan) * LFX_BAND_ROWS;
  const LfxSpan rows = { job * n_rows,
    MIN ((job + 1) * n_rows, plan->context->frame->height) };
  LfxLightReader reader;

  lfx_light_reader_init (&reader, plan, worker, rows);
  for (gint y = rows.start; y < rows.end; y += LFX_BAND_ROWS)
    composite_band (&reader, y / LFX_BAND_ROWS, worker);
}

void
lfx_composite_light (const LfxLightPlan *plan)
{
  const gint n_bands = lfx_count_bands (plan->context->frame->height);

  lfx_workers_run (plan->context->workers,
      (n_bands - 1) / count_bands_per_job (plan) + 1, composite_bands, plan);
}

typedef struct {
  const LfxCpuContext *context;
  const LfxTransmittance *open;
} Occlusion;

static void
show_occlusion (gconstpointer data, gint band, LfxWorker *worker)
{
  const Occlusion *jobs = data;
  LfxStrip strip;

  lfx_strip_init (&strip, jobs->context, worker, band);
  while (lfx_strip_next (&strip)) {
    for (gint i = 0; i < strip.n_rows; i++) {
      const guint16 *open = lfx_transmittance_part (jobs->open, strip.y + i,
          all_columns (&strip), strip.rows[i].channel[3]);

      for (gint c = 0; c < 3; c++)
        lfx_transmittance_open_to_levels (strip.rows[i].channel[c], open, -1,
            LFX_LEVEL_ONE, lfx_padded (all_columns (&strip).end));
    }
    write_opaque (&strip);
  }
}

void
lfx_composite_occlusion (const LfxCpuContext *context,
    const LfxTransmittance *open)
{
  lfx_cpu_context_run_bands (context, show_occlusion,
      &(Occlusion){ context, open });
}
