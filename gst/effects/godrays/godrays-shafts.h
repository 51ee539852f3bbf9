/* The rays' light at every pixel: cuts the frame into fans and joins their
 * results into rows. */
#pragma once

#include "effects/godrays/godrays-fan.h"
#include "effects/godrays/godrays-light.h"
#include "effects/godrays/godrays-occlusion.h"

/* Starts as zeros. */
typedef struct {
  const LfxLight *light;
  LfxWedge wedges[4];
  GArray *fans;
  LfxPlane rows; /* the wedges above and below the light */
  LfxPlane columns; /* the side wedges, transposed */
} LfxShafts;

void lfx_shafts_cast (LfxShafts *shafts, const LfxCanvas *canvas,
    const LfxLight *light, const LfxOpenness *open);
void lfx_shafts_release (LfxShafts *shafts);

/* The band's rows of words, in @worker's scratch memory. */
LfxPlane lfx_shafts_take_band (const LfxShafts *shafts, gint band,
    LfxWorker *worker);
