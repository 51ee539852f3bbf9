/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Planar codes into any layout. A code is a signed word in which a sample has
 * 14 bits, so that it can be a difference too. */
#pragma once

#include "pixels/picture.h"

/* The gain that leaves codes as they are. */
#define LFX_PACK_UNITY 2048

typedef struct {
  const LfxPicture *input, *output;
  guint16 *zeros, *full, *halves[2], *packed32;
} LfxPacker;

typedef struct {
  /* From the first column. A plane whose codes are NULL is left out, and alpha
   * without codes is the input's. */
  const guint16 *codes[4];
  gboolean adds; /* they are added to the input's samples */
  gint gain; /* other than unity only for packed 24-bit and 32-bit pixels */
} LfxCodes;

void lfx_packer_init (LfxPacker *packer, LfxWorker *worker,
    const LfxPicture *input, const LfxPicture *output);

/* Rounds and clamps. Adding less than half a step changes no bit. */
void lfx_pack (const LfxPacker *packer, gint y, LfxSpan columns,
    const LfxCodes *codes);
