/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "pixels/unpack.h"

#include "pixels/packed24.h"

#include "decode-kernels.h"
#include "rows-kernels.h"

void
lfx_unpacker_init (LfxUnpacker *self, LfxWorker *worker,
    const LfxPicture *picture)
{
  *self = (LfxUnpacker){ picture };
  for (gint i = 0; i < 4; i++)
    self->planes[i] = lfx_worker_row (worker, guint16, picture->width);
  for (gint i = 0; i < 2; i++)
    self->halves[i] = lfx_worker_row (worker, guint16, 2 * picture->width);
}

const guint8 *
lfx_unpack_packed32 (const LfxUnpacker *self, gint y, LfxSpan columns)
{
  const guint8 *pixels =
      lfx_picture_locate (self->picture, 0, columns.start, y);
  guint8 *packed32 = (guint8 *) self->halves[0];

  if (self->picture->layout == LFX_LAYOUT_PACKED_32)
    return pixels;
  lfx_packed24_to_32 (packed32, pixels, lfx_span_length (columns));
  return packed32;
}

static void
unpack_pixels (const LfxUnpacker *self, gint y, LfxSpan columns,
    const guint16 *words[4])
{
  const gint n = lfx_span_length (columns);
  guint16 *const *planes = self->planes;

  if (self->picture->is_deep) {
    lfx_rows_deinterleave (self->halves[0], self->halves[1],
        lfx_picture_locate (self->picture, 0, columns.start, y), 2 * n);
    for (gint i = 0; i < 2; i++)
      lfx_rows_deinterleave (planes[i], planes[i + 2], self->halves[i], n);
  } else {
    lfx_decode_words_from_packed32 (planes[0], planes[1], planes[2], planes[3],
        lfx_unpack_packed32 (self, y, columns), n);
  }
  for (gint c = 0; c < 4; c++)
    words[c] = planes[self->picture->slots[c]];
}

static const guint16 *
unpack_plane (const LfxUnpacker *self, gint c, gconstpointer samples, gint n)
{
  const GstVideoFormatInfo *format = self->picture->format;
  const guint unused_bits = 16 - format->depth[c] - format->shift[c];

  if (!self->picture->is_deep)
    lfx_decode_words_from_bytes (self->planes[c], samples, n);
  else if (!GST_VIDEO_FORMAT_INFO_IS_LE (format))
    lfx_decode_swap_bytes (self->planes[c], samples, n);
  else if (unused_bits > 0)
    lfx_decode_lift_words (self->planes[c], samples, 1 << unused_bits, n);
  else
    return samples;
  return self->planes[c];
}

void
lfx_unpack (const LfxUnpacker *self, gint y, LfxSpan columns,
    LfxUnpackParts parts, const guint16 *words[4])
{
  const LfxPicture *picture = self->picture;
  const gint x = columns.start, n = lfx_span_length (columns);
  const gint n_chroma = lfx_picture_count_chroma (picture, n);
  guint16 *const *planes = self->planes;
  gconstpointer pairs = NULL;

  if (picture->layout >= LFX_LAYOUT_PACKED_24) {
    unpack_pixels (self, y, columns, words);
    return;
  }

  if (picture->layout == LFX_LAYOUT_LUMA_PAIRS) {
    const gint luma = picture->slots[0];

    lfx_decode_words_from_pairs (self->halves[0], self->halves[1],
        lfx_picture_locate (picture, 0, x, y), 2 * n_chroma);
    words[0] = self->halves[luma];
    pairs = self->halves[!luma];
  } else if (parts & LFX_UNPACK_LUMA) {
    words[0] = unpack_plane (self, 0, lfx_picture_locate (picture, 0, x, y), n);
  }
  if (!(parts & LFX_UNPACK_CHROMA))
    return;

  if (picture->layout == LFX_LAYOUT_PLANAR) {
    for (gint c = 1; c < 3; c++)
      words[c] = unpack_plane (self, c, lfx_picture_locate (picture, c, x, y),
          n_chroma);
    return;
  }
  if (pairs || picture->is_deep)
    lfx_rows_deinterleave (planes[1], planes[2],
        pairs ? pairs : lfx_picture_locate (picture, 1, x, y), n_chroma);
  else
    lfx_decode_words_from_pairs (planes[1], planes[2],
        lfx_picture_locate (picture, 1, x, y), n_chroma);
  for (gint c = 1; c < 3; c++)
    words[c] = planes[1 + picture->slots[c]];
}
