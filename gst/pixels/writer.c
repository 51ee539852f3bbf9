/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "pixels/writer.h"

#include "encode-kernels.h"
#include "rows-kernels.h"

#include <math.h>

#define NO_CHROMA 0x2000 /* as a code */
/* What each product of a colour matrix loses by truncation, on average. */
#define TRUNCATION 1

/* The factor that makes half codes of levels, for a component with this range.
 */
static gint
factor_for (const LfxPicture *picture, gdouble weight, gint range)
{
  return (gint) lrint (weight * picture->white * range / 2);
}

static LfxYuvFactors
find_factors (const LfxPicture *picture, gdouble gain)
{
  const gdouble *k = picture->luma_weights;
  const gint range = picture->chroma_range;
  LfxYuvFactors factors = { .half = factor_for (picture, gain / 2, range),
    .u_red = factor_for (picture, -gain / 2 * k[0] / (1 - k[2]), range),
    .v_blue = factor_for (picture, -gain / 2 * k[2] / (1 - k[0]), range) };

  for (gint c = 0; c < 3; c++)
    factors.luma[c] = factor_for (picture, gain * k[c], picture->range);
  return factors;
}

void
lfx_writer_init (LfxWriter *self, LfxWorker *worker, const LfxPicture *input,
    const LfxPicture *output)
{
  lfx_reader_init (&self->reader, worker, input);
  lfx_packer_init (&self->packer, worker, input, output);
  self->yuv = find_factors (output, 1);
  for (gint c = 0; c < 4; c++)
    self->codes[c] = lfx_worker_row (worker, guint16, input->width);
  self->narrow_cover = lfx_worker_row (worker, guint16, input->width);
  self->whole_cover = lfx_worker_filled_row (worker, input->width, G_MAXUINT16);
}

/* The last pixel of an odd width is its own partner in chroma. */
static void
pair_last_pixel (guint16 *row, LfxSpan columns)
{
  if (columns.end % 2 == 1)
    row[columns.end] = row[columns.end - 1];
}

/* Returns FALSE if the row before has the chroma. */
static gboolean
encode_chroma (const LfxWriter *self, const LfxPatch *patch, gint i,
    const LfxYuvFactors *k, gint offset)
{
  const LfxPicture *picture = self->reader.picture;
  const gint x = patch->columns.start, n = lfx_span_length (patch->columns);
  guint16 *const *upper = patch->rows[i].channel;
  guint16 *const *lower =
      patch->rows[picture->h_sub ? patch->n_rows - 1 : i].channel;

  if (picture->h_sub && i > 0)
    return FALSE;

  for (gint c = 0; c < 3; c++) {
    pair_last_pixel (upper[c], patch->columns);
    pair_last_pixel (lower[c], patch->columns);
  }
  lfx_encode_chroma_from_squares (self->codes[1], self->codes[2], upper[0] + x,
      lower[0] + x, upper[1] + x, lower[1] + x, upper[2] + x, lower[2] + x,
      k->u_red, k->half, k->half, k->v_blue, offset + 2 * TRUNCATION,
      lfx_padded ((n + 1) / 2));
  return TRUE;
}

static void
encode_yuv (const LfxWriter *self, const LfxPatch *patch, gint i, gdouble gain,
    LfxCodes *codes)
{
  const LfxPicture *output = self->packer.output;
  const gint x = patch->columns.start, n = lfx_span_length (patch->columns);
  const gint offset = (codes->adds ? 0 : output->black / 4) + 3 * TRUNCATION;
  const gint chroma_offset = codes->adds ? 0 : NO_CHROMA;
  guint16 *const *rgb = patch->rows[i].channel;
  const LfxYuvFactors factors =
      gain == 1 ? self->yuv : find_factors (output, gain);
  const gint *k = factors.luma;

  if (!output->w_sub) {
    lfx_encode_yuv_from_rgb (self->codes[0], self->codes[1], self->codes[2],
        rgb[0] + x, rgb[1] + x, rgb[2] + x, k[0], k[1], k[2], factors.u_red,
        factors.v_blue, factors.half, offset, chroma_offset + 2 * TRUNCATION,
        lfx_padded (n));
    for (gint c = 0; c < 3; c++)
      codes->codes[c] = self->codes[c];
    return;
  }
  if (encode_chroma (self, patch, i, &factors, chroma_offset)) {
    codes->codes[1] = self->codes[1];
    codes->codes[2] = self->codes[2];
  }

  if (!codes->adds && output->format->pixel_stride[0] == 1) {
    lfx_encode_bytes_from_rgb (lfx_picture_locate (output, 0, x, patch->y + i),
        rgb[0] + x, rgb[1] + x, rgb[2] + x, k[0], k[1], k[2], (offset + 32) / 2,
        n);
    return;
  }
  lfx_encode_codes_from_rgb (self->codes[0], rgb[0] + x, rgb[1] + x, rgb[2] + x,
      k[0], k[1], k[2], offset, lfx_padded (n));
  codes->codes[0] = self->codes[0];
}

static void
encode_channel (const LfxWriter *self, const LfxPatch *patch, gint i, gint c,
    gdouble gain, LfxCodes *codes)
{
  const gint range = self->reader.picture->is_deep ? 0xffff : 0xff00;

  lfx_encode_codes_from_levels (self->codes[c],
      patch->rows[i].channel[c] + patch->columns.start,
      (gint) lrint (fabs (gain) * range / 2), gain < 0 ? -1 : 1,
      lfx_padded (lfx_span_length (patch->columns)));
  codes->codes[c] = self->codes[c];
}

/* With @is_covered the codes are in the writer's own rows. */
static void
encode (const LfxWriter *self, const LfxPatch *patch, gint i, gdouble gain,
    gboolean is_covered, LfxCodes *codes)
{
  const LfxPicture *picture = self->reader.picture;
  const gboolean has_alpha = patch->has_alpha && picture->has_alpha;

  if (!picture->is_rgb) {
    encode_yuv (self, patch, i, gain, codes);
  } else if (picture->is_deep || has_alpha || is_covered) {
    for (gint c = 0; c < 3; c++)
      encode_channel (self, patch, i, c, gain * picture->white, codes);
  } else {
    for (gint c = 0; c < 3; c++)
      codes->codes[c] = patch->rows[i].channel[c] + patch->columns.start;
    codes->gain =
        (gint) lrint (gain * picture->white * LFX_PACK_UNITY * 255 / 256);
  }
  if (has_alpha)
    encode_channel (self, patch, i, 3, gain, codes);
}

static void
take_covered (const LfxWriter *self, const LfxPatch *patch, gint i,
    guint16 *const covers[2], gdouble mix, const LfxCodes *codes)
{
  const LfxPicture *picture = self->reader.picture;
  const gint x = patch->columns.start, n = lfx_span_length (patch->columns);
  const gint n_chroma = lfx_picture_count_chroma (picture, n);
  const guint16 *words[4];

  lfx_unpack (&self->reader.unpacker, patch->y + i, patch->columns,
      codes->codes[1] ? LFX_UNPACK_ALL : LFX_UNPACK_LUMA, words);
  if (codes->codes[1] && picture->w_sub) {
    guint16 *lower = covers[picture->h_sub ? patch->n_rows - 1 : i];

    pair_last_pixel (covers[i], patch->columns);
    pair_last_pixel (lower, patch->columns);
    lfx_rows_halve_both_ways (self->narrow_cover, covers[i] + x, lower + x,
        lfx_padded (n_chroma));
  }

  for (gint c = 0; c < 4; c++) {
    const gboolean is_chroma = !picture->is_rgb && (c == 1 || c == 2);

    if (codes->codes[c])
      lfx_encode_take_covered (self->codes[c], words[c],
          is_chroma && picture->w_sub ? self->narrow_cover : covers[i] + x,
          lfx_fraction (mix),
          is_chroma    ? NO_CHROMA
              : c == 0 ? picture->black / 4
                       : 0,
          is_chroma ? n_chroma : n);
  }
}

void
lfx_write_over (const LfxWriter *self, const LfxPatch *patch,
    guint16 *const covers[2], gdouble mix)
{
  for (gint i = 0; i < patch->n_rows; i++) {
    LfxCodes codes = { .adds = TRUE, .gain = LFX_PACK_UNITY };

    encode (self, patch, i, mix, covers != NULL, &codes);
    if (covers)
      take_covered (self, patch, i, covers, mix, &codes);
    lfx_pack (&self->packer, patch->y + i, patch->columns, &codes);
  }
}

void
lfx_write (const LfxWriter *self, const LfxPatch *patch, gdouble mix)
{
  if (mix < 1) {
    lfx_write_over (self, patch,
        (guint16 *[]){ self->whole_cover, self->whole_cover }, mix);
    return;
  }
  for (gint i = 0; i < patch->n_rows; i++) {
    LfxCodes codes = { .gain = LFX_PACK_UNITY };

    encode (self, patch, i, 1, FALSE, &codes);
    lfx_pack (&self->packer, patch->y + i, patch->columns, &codes);
  }
}

void
lfx_write_codes (const LfxWriter *self, gint y, LfxSpan columns,
    const guint16 *luma, const guint16 *chroma)
{
  const LfxPicture *output = self->packer.output;
  const gint n = lfx_picture_count_chroma (output, lfx_span_length (columns));
  LfxCodes codes = { { luma }, .gain = LFX_PACK_UNITY };

  /* This has the pairs as they are. */
  if (output->format->format == GST_VIDEO_FORMAT_YUY2) {
    lfx_encode_store_pairs (lfx_picture_locate (output, 0, columns.start, y),
        luma, chroma, 2 * n);
    return;
  }
  if (chroma) {
    lfx_rows_deinterleave (self->codes[1], self->codes[2], chroma,
        lfx_padded (n));
    codes.codes[1] = self->codes[1];
    codes.codes[2] = self->codes[2];
  }
  lfx_pack (&self->packer, y, columns, &codes);
}
