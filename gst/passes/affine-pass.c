/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "passes/affine-pass.h"

#include "affine-pass.frag.h"

static const float identity[3][3] = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } };

/* The meta's matrix moves the plane z = 0.5. On screen that is a homography,
 * from (x, y, 1) to (x, y, w). */
static void
flatten (const float matrix[16], float homography[3][3])
{
  for (gint row = 0; row < 3; row++) {
    const float *of_column_0 = matrix + (row == 2 ? 3 : row);

    homography[row][0] = of_column_0[0];
    homography[row][1] = of_column_0[4];
    homography[row][2] = 0.5F * of_column_0[8] + of_column_0[12];
  }
}

/* The inverse, but for a positive factor; all zeros if there is none. */
static void
invert (float m[3][3], float inverse[3][3])
{
  float determinant = 0;

  for (gint i = 0; i < 3; i++) {
    for (gint j = 0; j < 3; j++)
      inverse[j][i] =
          m[(i + 1) % 3][(j + 1) % 3] * m[(i + 2) % 3][(j + 2) % 3] -
          m[(i + 1) % 3][(j + 2) % 3] * m[(i + 2) % 3][(j + 1) % 3];
    determinant += m[i][0] * inverse[0][i];
  }
  for (gint i = 0; i < 9; i++)
    inverse[i / 3][i % 3] *= (float) ((determinant > 0) - (determinant < 0));
}

static gboolean
is_identity (float m[3][3])
{
  for (gint i = 0; i < 9; i++) {
    if (m[i / 3][i % 3] != identity[i / 3][i % 3])
      return FALSE;
  }
  return TRUE;
}

LfxTexture
lfx_affine_pass_run (LfxAffinePass *pass, LfxGlContext *context,
    LfxTexture source, LfxTexels texels, GstVideoRectangle size,
    const GstVideoAffineTransformationMeta *meta)
{
  float forward[3][3], backward[3][3];

  memcpy (forward, identity, sizeof forward);
  if (meta)
    flatten (meta->matrix, forward);
  if (is_identity (forward) && source.width == size.w &&
      source.height == size.h)
    return source;

  if (pass->texture.width != size.w || pass->texture.height != size.h ||
      pass->texels != texels)
    lfx_texture_release (&pass->texture, context);
  pass->texels = texels;
  lfx_texture_reserve (&pass->texture, context, texels, size.w, size.h);

  invert (forward, backward);
  lfx_pass_begin (context, affine_pass_frag, 0);
  lfx_pass_texture (context, "source", &source);
  lfx_pass_vec2 (context, "picture_size", size.w, size.h);
  lfx_pass_floats (context, "backward", (const float *) backward, 9);
  lfx_pass_draw (context, &pass->texture, size);
  return pass->texture;
}
