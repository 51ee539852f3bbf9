/* The ribbon of random bytes that core/common-math.h describes. */
#pragma once

#include "core/plane.h"

/* Starts as zeros. */
typedef struct {
  LfxPlane ribbon;
  guint key;
  gint cell_width;
} LfxNoise;

/* Makes noise for rows of @width pixels, unless it is that already. */
void lfx_noise_prepare (LfxNoise *noise, guint seed, gint cell_width,
    gint width);
void lfx_noise_release (LfxNoise *noise);
const guint8 *lfx_noise_row (const LfxNoise *noise, gint cell_row);
