/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/cpu/cells.h"

/* In smaller frames, a cell would show. */
#define LEAST_SIDE 720

/* Long rays blur along themselves, which hides the cells unless the rays are
 * strong enough to magnify what is left. */
static gboolean
are_soft (const LfxRaysParams *params)
{
  const gdouble strength = params->intensity *
      godrays_disc (0, (float) params->feather) * (1 + 2 * params->shimmer);
  /* A light that is not on a source has faint rays, and so the highest gain. */
  const gboolean is_placed = params->light_mode == LFX_LIGHT_FIXED ||
      params->light_mode == LFX_LIGHT_DIRECTION;
  /* Taking the haze away leaves faint shafts, which are then magnified. */
  const gdouble magnification = params->intensity * (1 + params->shimmer) *
      params->definition * params->definition;

  if (params->auto_intensity)
    return !is_placed && params->length >= 0.9 && params->intensity <= 1.6 &&
        params->shimmer <= 0.3 && params->noise <= 0.3 && magnification <= 1.65;
  return params->length >= 0.5 && strength <= params->length;
}

static gboolean
can_double (const LfxRaysState *state)
{
  const LfxFrameParams *canvas = &state->canvas;
  const LfxRaysParams *params = lfx_rays_params (canvas);
  /* These have sharp edges of their own. */
  const gboolean is_sharp = params->edges > 0 || params->color_image ||
      params->light_mode == LFX_LIGHT_PARALLEL ||
      params->alpha_mode != GODRAYS_ALPHA_KEEP ||
      params->output == GODRAYS_OCCLUSION;
  /* A cell has the grain of its nearest light only. */
  const gboolean has_one_grain = state->n_lights <= 1 ||
      params->noise <= (params->auto_intensity ? 0.15 : 0);

  return params->quality == LFX_QUALITY_FULL &&
      MIN (canvas->width, canvas->height) >= LEAST_SIDE &&
      canvas->width % 2 == 0 && canvas->height % 2 == 0 && !is_sharp &&
      has_one_grain && are_soft (params);
}

void
lfx_ray_cells_choose (LfxRayCells *cells, const LfxRaysState *state)
{
  const LfxFrameParams *canvas = &state->canvas;

  cells->shift = can_double (state);
  cells->frame = *canvas;
  cells->frame.width >>= cells->shift;
  cells->frame.height >>= cells->shift;

  const gdouble size = 1 << cells->shift;
  for (gint i = 0; i < state->n_lights; i++) {
    LfxLight *light = &cells->lights[i];

    *light = state->lights[i];
    light->x = (light->x + 0.5) / size - 0.5;
    light->y = (light->y + 0.5) / size - 0.5;
    light->radius_x /= size;
    light->radius_y /= size;
  }
}
