/* The light on the phosphor before it is bent: gain, halos and trails. */
#pragma once

#include "effects/nightvision/nightvision-tube.h"
#include "kernels/blur.h"
#include "kernels/canvas.h"

/* Starts as zeros. */
typedef struct {
  /* The result, as levels. A level of 1 stands for a light of top. */
  const LfxPlane *light;
  gdouble top;
  LfxPlane alpha; /* only of a picture that has it */

  const LfxCanvas *canvas;
  const LfxTube *tube;
  LfxSpan columns, rows; /* the part that is exposed */
  LfxPlane luma, trail;
  LfxBlur halo;
  gboolean has_trail;
  guint16 trail_decay;
} LfxExposure;

/* Reads all of the input, which may then be overwritten. */
void lfx_exposure_take (LfxExposure *exposure, const LfxCanvas *canvas,
    const LfxTube *tube);
void lfx_exposure_release (LfxExposure *exposure);
