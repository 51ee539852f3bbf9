/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "pixels/pack.h"

#include "pixels/packed24.h"

#include "encode-kernels.h"
#include "rows-kernels.h"

void
lfx_packer_init (LfxPacker *self, LfxWorker *worker, const LfxPicture *input,
    const LfxPicture *output)
{
  const gint width = lfx_padded (input->width);

  *self = (LfxPacker){ input, output };
  self->zeros = lfx_worker_filled_row (worker, width, 0);
  self->full = lfx_worker_filled_row (worker, width, G_MAXINT16);
  for (gint i = 0; i < 2; i++)
    self->halves[i] = lfx_worker_row (worker, guint16, 2 * width);
  self->packed32 = lfx_worker_row (worker, guint16, 4 * width);
}

/* The samples of one plane, which are in the order of the codes. */
static void
pack_run (const LfxPacker *self, gpointer out, gconstpointer in,
    const guint16 *codes, gboolean adds, gint n)
{
  const GstVideoFormatInfo *format = self->output->format;
  const gint step = 0x10000 >> format->depth[0];
  const gint down = 16 - (gint) (format->depth[0] + format->shift[0]);

  if (!self->output->is_deep && adds)
    lfx_encode_add_bytes (out, in, codes, n);
  else if (!self->output->is_deep)
    lfx_encode_store_bytes (out, codes, n);
  else if (adds)
    lfx_encode_add_words (out, in, codes, step / 2, -step, down,
        (0x10000 - step) >> down, n);
  else
    lfx_encode_store_words (out, codes, step / 2, -step, down, n);
}

static void
pack_pairs (const LfxPacker *self, gpointer out, gconstpointer in,
    const guint16 *even, const guint16 *odd, gboolean adds, gint n)
{

  if (self->output->is_deep) {
    lfx_rows_interleave (self->packed32, even, odd, lfx_padded (n));
    pack_run (self, out, in, self->packed32, adds, 2 * n);
  } else if (adds) {
    lfx_encode_add_pairs (out, in, even, odd, n);
  } else {
    lfx_encode_store_pairs (out, even, odd, n);
  }
}

static void
pack_deep_packed32 (const LfxPacker *self, guint16 *out, const guint16 *in,
    const guint16 *const slots[4], const LfxCodes *codes, gint n)
{
  const gint alpha = self->output->slots[3];
  const gboolean keeps_alpha = !codes->adds && !codes->codes[3];
  guint16 *const *halves = self->halves;

  for (gint i = 0; i < 2; i++)
    lfx_rows_interleave (halves[i], slots[i], slots[i + 2], lfx_padded (n));
  pack_pairs (self, keeps_alpha ? self->packed32 : out, in, halves[0],
      halves[1], codes->adds, 2 * n);
  if (keeps_alpha) {
    const guint64 mask = G_GUINT64_CONSTANT (0xffff) << 16 * alpha;

    for (gssize i = 0; i < n; i++) {
      guint64 color, old;

      memcpy (&color, self->packed32 + 4 * i, sizeof color);
      memcpy (&old, in + 4 * i, sizeof old);
      color = (color & ~mask) | (old & mask);
      memcpy (out + 4 * i, &color, sizeof color);
    }
  }
}

static void
pack_pixels (const LfxPacker *self, gpointer out, gconstpointer in,
    const LfxCodes *codes, gint n)
{
  const LfxPicture *picture = self->output;
  const gboolean keeps_alpha = picture->has_alpha && !codes->codes[3];
  guint8 *packed32 =
      picture->layout == LFX_LAYOUT_PACKED_24 ? (guint8 *) self->packed32 : out;
  const guint16 *slots[4];

  for (gint c = 0; c < 4; c++)
    slots[picture->slots[c]] = codes->codes[c];
  /* Some sinks take the x of BGRx for alpha. */
  if (!codes->codes[3])
    slots[picture->slots[3]] =
        keeps_alpha || codes->adds ? self->zeros : self->full;

  if (picture->is_deep) {
    pack_deep_packed32 (self, out, in, slots, codes, n);
    return;
  }
  if (packed32 != out && codes->adds)
    lfx_packed24_to_32 (packed32, in, n);
  if (codes->adds)
    lfx_encode_add_packed32 (packed32, packed32 != out ? packed32 : in,
        slots[0], slots[1], slots[2], slots[3], codes->gain, n);
  else
    lfx_encode_store_packed32 (packed32,
        keeps_alpha ? in : (gconstpointer) self->halves[0], slots[0], slots[1],
        slots[2], slots[3], codes->gain,
        keeps_alpha ? (gint) (0xffu << 8 * picture->slots[3]) : 0, n);
  if (packed32 != out)
    lfx_packed24_from_32 (out, packed32, n);
}

void
lfx_pack (const LfxPacker *self, gint y, LfxSpan columns, const LfxCodes *codes)
{
  const LfxPicture *picture = self->output;
  const gint x = columns.start, n = lfx_span_length (columns);
  const gint n_chroma = lfx_picture_count_chroma (picture, n);
  const guint16 *luma = codes->codes[0];
  gpointer out[3];
  gconstpointer in[3];

  for (gint c = 0; c < 3; c++) {
    out[c] = lfx_picture_locate (picture, c, x, y);
    in[c] = lfx_picture_locate (self->input, c, x, y);
  }
  if (picture->layout >= LFX_LAYOUT_PACKED_24) {
    pack_pixels (self, out[0], in[0], codes, n);
    return;
  }

  const gint u_is_second = picture->slots[1];
  const guint16 *first = codes->codes[1 + u_is_second],
                *second = codes->codes[2 - u_is_second];
  if (picture->layout == LFX_LAYOUT_LUMA_PAIRS) {
    const guint16 *chroma = self->halves[0];

    lfx_rows_interleave (self->halves[0], first, second, lfx_padded (n_chroma));
    pack_pairs (self, out[0], in[0], picture->slots[0] ? chroma : luma,
        picture->slots[0] ? luma : chroma, codes->adds, 2 * n_chroma);
    return;
  }

  if (luma)
    pack_run (self, out[0], in[0], luma, codes->adds, n);
  if (first && picture->layout == LFX_LAYOUT_CHROMA_PAIRS)
    pack_pairs (self, out[1], in[1], first, second, codes->adds, n_chroma);
  for (gint c = 1; c < 3 && first && picture->layout == LFX_LAYOUT_PLANAR; c++)
    pack_run (self, out[c], in[c], codes->codes[c], codes->adds, n_chroma);
}
