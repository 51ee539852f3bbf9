/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/cpu/defocus.h"

#include "rows-kernels.h"

static void
read_row (gconstpointer data, const LfxReader *input, gint y, LfxSpan columns,
    const LfxRow *row)
{
  const LfxDefocus *self = data;

  for (gint c = 0; c < self->blur.hooks.n_channels; c++)
    lfx_rows_offset (row->channel[c] + columns.start,
        (const guint16 *) lfx_plane_row (self->from[c], y) + columns.start,
        LFX_ROUNDING_BIAS, 0, lfx_span_length (columns));
}

/* Saturating on the way keeps rounding from passing a channel's top. */
static void
remove_bias (gconstpointer data, guint16 *const out[4], guint16 *const in[4],
    gint n)
{
  const LfxDefocus *self = data;
  const gint bias = lfx_convolve_flat (&self->blur.down,
      lfx_convolve_flat (&self->blur.across, LFX_ROUNDING_BIAS));

  for (gint c = 0; c < self->blur.hooks.n_channels; c++) {
    const gint room = G_MAXUINT16 - (c == 0 ? G_MAXINT16 : LFX_LEVEL_ONE);

    lfx_rows_offset (out[c], in[c], room - bias, room, n);
  }
}

static LfxSpan
all_columns (gconstpointer data, LfxSpan rows)
{
  const LfxDefocus *self = data;

  return (LfxSpan){ 0, self->from[0]->width };
}

static void
write_section (gconstpointer data, gint section, LfxWorker *worker)
{
  const LfxDefocus *self = data;
  const LfxSpan rows = lfx_cpu_context_section_rows (self->context, section);
  LfxBlurReader reader;

  lfx_blur_reader_init (&reader, &self->blur, worker);
  if (!lfx_worker_is_ready (worker))
    return;
  for (gint y = rows.start; y < rows.end; y++) {
    lfx_blur_reader_seek (&reader, y);
    for (gint c = 0; c < self->blur.hooks.n_channels; c++)
      lfx_rows_lerp (lfx_plane_row (self->to[c], y), reader.upper[c],
          reader.lower[c], reader.toward_lower,
          lfx_padded (self->to[c]->width));
  }
}

gboolean
lfx_defocus (LfxDefocus *self, const LfxCpuContext *context,
    const LfxBlurPlan *plan, const LfxPlane *out, const LfxPlane *light,
    const LfxPlane *alpha)
{
  const gint n_channels = alpha ? 2 : 1;
  const LfxBlurHooks hooks = { .n_channels = n_channels,
    .read = read_row,
    .map = remove_bias,
    .n_results = n_channels,
    .wanted = all_columns };

  self->context = context;
  self->from[0] = light;
  self->to[0] = out;
  self->from[1] = self->to[1] = alpha;
  if (!lfx_blur_prepare (&self->blur, context, plan, &hooks, self))
    return FALSE;
  lfx_cpu_context_run_sections (context, write_section, self);
  return TRUE;
}
