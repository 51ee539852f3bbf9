/* How much light each pixel lets through, as the CPU's rays read it. */
#pragma once

#include "effects/godrays/godrays.h"
#include "kernels/canvas.h"

/* Bytes, where 255 is open. Starts as zeros. */
typedef struct {
  LfxPlane rows, columns; /* the second is the first, transposed */
} LfxOpenness;

/* Fills the pixels within @bounds: left, top, right and bottom, included. */
void lfx_openness_find (LfxOpenness *open, const LfxCanvas *canvas,
    const gint bounds[4]);
void lfx_openness_release (LfxOpenness *open);
