/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Any layout to planar words, each a sample shifted up to fill it. */
#pragma once

#include "pixels/picture.h"

typedef struct {
  const LfxPicture *picture;
  guint16 *planes[4], *halves[2];
} LfxUnpacker;

typedef enum {
  LFX_UNPACK_LUMA = 1,
  LFX_UNPACK_CHROMA = 2,
  LFX_UNPACK_ALL = 3
} LfxUnpackParts;

void lfx_unpacker_init (LfxUnpacker *unpacker, LfxWorker *worker,
    const LfxPicture *picture);

/* Points @words at each component's samples for @columns, which start at an
 * even one. They last until the next call, and may be in the frame itself. */
void lfx_unpack (const LfxUnpacker *unpacker, gint y, LfxSpan columns,
    LfxUnpackParts parts, const guint16 *words[4]);

/* The pixels of an 8-bit picture of packed 24-bit or 32-bit pixels, as 32-bit
 * pixels. */
const guint8 *lfx_unpack_packed32 (const LfxUnpacker *unpacker, gint y,
    LfxSpan columns);
