/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "pixels/reader.h"

#include "decode-kernels.h"
#include "rows-kernels.h"

#include <math.h>

struct LfxHeldTerms {
  gint chroma_row; /* -1 for none */
  LfxSpan columns;
};

/* Red's of V, green's of U and V, and blue's of U, halved. */
static void
find_chroma_factors (const LfxPicture *picture, gint factors[4])
{
  const gdouble *k = picture->luma_weights;
  const gdouble unit =
      LFX_LEVEL_ONE * 65536.0 / (picture->white * picture->chroma_range);
  const gdouble red = unit * (1 - k[0]), blue = unit * (1 - k[2]);

  factors[0] = (gint) lrint (red);
  factors[1] = (gint) lrint (-blue * k[2] / k[1]);
  factors[2] = (gint) lrint (-red * k[0] / k[1]);
  factors[3] = (gint) lrint (blue);
}

void
lfx_reader_init (LfxReader *self, LfxWorker *worker, const LfxPicture *picture)
{
  *self = (LfxReader){ picture };
  self->held = lfx_worker_row (worker, struct LfxHeldTerms, 1);
  if (self->held)
    self->held->chroma_row = -1;
  if (!picture->is_rgb)
    find_chroma_factors (picture, self->chroma_factors);
  lfx_unpacker_init (&self->unpacker, worker, picture);
  for (gint c = 0; c < 3; c++) {
    self->terms[c] = lfx_worker_row (worker, guint16, picture->width);
    self->narrow_terms[c] = lfx_worker_row (worker, guint16, picture->width);
  }
  for (gint i = 0; i < 2; i++)
    self->spare[i] = lfx_worker_row (worker, guint16, picture->width);
}

/* The fraction that makes a word into @one for each white. Rounding it up keeps
 * white exact. */
static gint
gain_for (const LfxPicture *picture, gdouble one)
{
  return (gint) ceil (one * 65536 / (picture->white * picture->range));
}

/* @weights are by slot, and of twice the result. */
static void
weigh_packed32 (const LfxReader *self, gint y, LfxSpan columns,
    const guint weights[4], guint16 *levels)
{
  lfx_decode_levels_from_packed32 (levels + columns.start,
      lfx_unpack_packed32 (&self->unpacker, y, columns),
      (gint) (weights[0] | weights[2] << 16),
      (gint) (weights[1] | weights[3] << 16), lfx_span_length (columns));
}

static void
read_rgb_luma (const LfxReader *self, gint y, LfxSpan columns, guint16 *levels)
{
  const LfxPicture *picture = self->picture;
  const gint total = gain_for (picture, 2 * LFX_LEVEL_ONE);
  const gint red = (gint) lrint (total * picture->luma_weights[0]),
             blue = (gint) lrint (total * picture->luma_weights[2]);
  /* What makes white exact, for all that each product is rounded down. */
  const gint64 top = picture->range;
  const gint64 rest = 2 * (gint64) (LFX_LEVEL_ONE / picture->white) -
      (top * red >> 16) - (top * blue >> 16);
  const gint green = (gint) (((rest << 16) + top - 1) / top);
  const guint16 *words[4];
  guint weights[4] = { 0 };

  if (picture->is_deep) {
    lfx_unpack (&self->unpacker, y, columns, LFX_UNPACK_ALL, words);
    lfx_decode_levels_from_rgb (levels + columns.start, words[0], words[1],
        words[2], red, green, blue, lfx_span_length (columns));
    return;
  }
  weights[picture->slots[0]] = red;
  weights[picture->slots[1]] = green;
  weights[picture->slots[2]] = blue;
  weigh_packed32 (self, y, columns, weights, levels);
}

static gboolean
has_plane_of_luma_bytes (const LfxPicture *picture)
{
  return picture->format->pixel_stride[0] == 1;
}

void
lfx_read_luma (const LfxReader *self, gint y, LfxSpan columns, guint16 *levels)
{
  const LfxPicture *picture = self->picture;
  const gint x = columns.start, n = lfx_span_length (columns);
  const gint gain = gain_for (picture, LFX_LEVEL_ONE);
  const guint16 *words[4];

  if (picture->is_rgb) {
    read_rgb_luma (self, y, columns, levels);
  } else if (has_plane_of_luma_bytes (picture)) {
    lfx_decode_levels_from_bytes (levels + x,
        lfx_picture_locate (picture, 0, x, y), picture->black, picture->range,
        gain, n);
  } else if (picture->layout == LFX_LAYOUT_LUMA_PAIRS && !picture->is_deep) {
    lfx_decode_levels_from_pairs (levels + x,
        lfx_picture_locate (picture, 0, x, y), picture->slots[0] ? 1 : 0x100,
        picture->black, picture->range, gain, n);
  } else {
    lfx_unpack (&self->unpacker, y, columns, LFX_UNPACK_LUMA, words);
    lfx_decode_levels_from_words (levels + x, words[0], picture->black,
        picture->range, gain, n);
  }
}

struct LfxKeptLuma {
  gint n_rows; /* of the array that this is in */
  gint y;
  LfxSpan columns;
  guint16 *levels;
};

void
lfx_readers_share_luma (LfxReader *first, LfxReader *second, LfxWorker *worker,
    gint n_rows)
{
  const gint pitch = lfx_padded (first->picture->width) + LFX_PADDING;
  guint16 *levels = lfx_worker_row (worker, guint16, n_rows * pitch);

  first->kept = second->kept =
      lfx_worker_row (worker, struct LfxKeptLuma, n_rows);
  for (gssize i = 0; i < n_rows && lfx_worker_is_ready (worker); i++)
    first->kept[i] =
        (struct LfxKeptLuma){ n_rows, -1, .levels = levels + i * pitch };
}

guint16 *
lfx_read_shared_luma (const LfxReader *self, gint y, LfxSpan columns,
    guint16 *levels)
{
  if (self->kept) {
    struct LfxKeptLuma *row = &self->kept[y % self->kept->n_rows];

    levels = row->levels;
    if (row->y == y && row->columns.start <= columns.start &&
        row->columns.end >= columns.end)
      return levels;
    row->y = y;
    row->columns = columns;
  }
  lfx_read_luma (self, y, columns, levels);
  return levels;
}

void
lfx_read_alpha (const LfxReader *self, gint y, LfxSpan columns, guint16 *levels)
{
  const LfxPicture *picture = self->picture;
  const gint x = columns.start, n = lfx_span_length (columns);
  const guint16 *words[4];
  guint weights[4] = { 0 };

  if (!picture->has_alpha) {
    lfx_rows_fill (levels + x, LFX_LEVEL_ONE, n);
  } else if (picture->is_deep) {
    lfx_unpack (&self->unpacker, y, columns, LFX_UNPACK_ALL, words);
    lfx_rows_scale (levels + x, words[3], LFX_LEVEL_ONE + 1, n);
  } else {
    weights[picture->slots[3]] = lfx_fraction (2.0 * LFX_LEVEL_ONE / 0xff00);
    weigh_packed32 (self, y, columns, weights, levels);
  }
}

typedef enum {
  TERMS_ADDED, /* signed: what chroma adds to each channel */
  TERMS_HEADROOM /* unsigned, since in HDR headroom can be three times white */
} TermKind;

static void
find_terms (const LfxReader *self, guint16 *const terms[3],
    const guint16 *const words[4], gint n_chroma, TermKind kind)
{
  const LfxPicture *picture = self->picture;
  const gboolean is_headroom = kind == TERMS_HEADROOM;
  const gint sign = is_headroom ? -1 : 1, *k = self->chroma_factors;
  const gint flip = is_headroom ? 0x8000 : 0;
  const gdouble offset = is_headroom
      ? LFX_LEVEL_ONE * (1 + picture->black / (picture->white * picture->range))
      : 0;

  self->held->chroma_row = -1;
  lfx_decode_chroma_terms (terms[0], terms[1], terms[2], words[1], words[2],
      sign * k[0], sign * k[1], sign * k[2], sign * k[3],
      (gint) lrint (offset) - flip, flip, n_chroma);
}

static void
find_pixel_terms (const LfxReader *self, const guint16 *const words[4], gint n,
    TermKind kind)
{
  const gint n_chroma = lfx_picture_count_chroma (self->picture, n);

  find_terms (self, self->picture->w_sub ? self->narrow_terms : self->terms,
      words, n_chroma, kind);
  for (gint c = 0; c < 3 && self->picture->w_sub; c++)
    lfx_rows_interleave (self->terms[c], self->narrow_terms[c],
        self->narrow_terms[c], lfx_padded (n_chroma));
}

void
lfx_reader_find_headroom (const LfxReader *self, const guint16 *const words[4],
    gint n)
{
  find_pixel_terms (self, words, n, TERMS_HEADROOM);
}

static void
add_luma (const LfxReader *self, const LfxRow *row, gint x, const guint16 *luma,
    gint factor, gint n)
{
  const LfxPicture *picture = self->picture;
  const gint gain = gain_for (picture, LFX_LEVEL_ONE);

  lfx_decode_rgb_from_terms (row->channel[0] + x, row->channel[1] + x,
      row->channel[2] + x, luma, self->terms[0], self->terms[1], self->terms[2],
      gain, picture->black * gain >> 16,
      (gint) (LFX_LEVEL_ONE / picture->white), factor, n);
}

void
lfx_read_rgb (const LfxReader *self, gint y, LfxSpan columns, gint factor,
    const LfxRow *row)
{
  const gint x = columns.start, n = lfx_span_length (columns);
  const struct LfxHeldTerms wanted = { y >> self->picture->h_sub, columns };
  const gboolean has_terms = memcmp (self->held, &wanted, sizeof wanted) == 0;
  const guint16 *words[4];

  lfx_unpack (&self->unpacker, y, columns,
      has_terms ? LFX_UNPACK_LUMA : LFX_UNPACK_ALL, words);
  if (!self->picture->is_rgb) {
    if (!has_terms)
      find_pixel_terms (self, words, n, TERMS_ADDED);
    *self->held = wanted;
    add_luma (self, row, x, words[0], factor, n);
    return;
  }
  for (gint c = 0; c < 3; c++)
    lfx_rows_scale (row->channel[c] + x, words[c],
        gain_for (self->picture, factor * LFX_LEVEL_ONE), n);
}

/* Leaves the mean luma of each square in spare[0], from index 0, and in @edges
 * that of the first and the last column. */
static void
halve_luma (const LfxReader *self, const gint ys[2], LfxSpan columns,
    guint16 edges[2])
{
  const gint n = lfx_span_length (columns);

  if (has_plane_of_luma_bytes (self->picture)) {
    const guint8 *upper = lfx_picture_locate (self->picture, 0, columns.start,
                     ys[0]),
                 *lower = lfx_picture_locate (self->picture, 0, columns.start,
                     ys[1]);

    lfx_decode_words_from_squares (self->spare[0], upper, lower, n / 2);
    edges[0] = (upper[0] + lower[0]) << 7;
    edges[1] = (upper[n - 1] + lower[n - 1]) << 7;
    return;
  }

  guint16 *mean = self->spare[1];
  const guint16 *words[4];

  lfx_unpack (&self->unpacker, ys[0], columns, LFX_UNPACK_LUMA, words);
  memcpy (mean, words[0], n * sizeof *mean);
  lfx_unpack (&self->unpacker, ys[1], columns, LFX_UNPACK_LUMA, words);
  lfx_rows_lerp (mean, mean, words[0], lfx_fraction (0.5), n);
  lfx_rows_halve (self->spare[0], mean, n / 2);
  edges[0] = mean[0];
  edges[1] = mean[n - 1];
}

void
lfx_read_rgb_halved (const LfxReader *self, const gint ys[2], LfxSpan columns,
    gint factor, const LfxRow *row)
{
  const gint n = lfx_span_length (columns), n_chroma = (n + 1) / 2;
  guint16 *luma = self->spare[0], edges[2];
  const LfxPicture *picture = self->picture;
  const gint *k = self->chroma_factors;
  const gint gain = gain_for (picture, LFX_LEVEL_ONE);
  const guint16 *words[4];

  halve_luma (self, ys, columns, edges);
  lfx_unpack (&self->unpacker, ys[0], columns, LFX_UNPACK_CHROMA, words);

  /* Subsampled chroma is always unpacked to scratch rows. */
  guint16 *chroma[2] = { (guint16 *) words[1], (guint16 *) words[2] };
  if (!picture->h_sub) {
    for (gint c = 0; c < 2; c++)
      chroma[c] = memcpy (self->narrow_terms[c], chroma[c],
          n_chroma * sizeof (guint16));
    lfx_unpack (&self->unpacker, ys[1], columns, LFX_UNPACK_CHROMA, words);
    for (gint c = 0; c < 2; c++)
      lfx_rows_lerp (chroma[c], chroma[c], words[1 + c], lfx_fraction (0.5),
          lfx_padded (n_chroma));
  }

  /* Starting a whole vector early keeps the rows aligned. */
  const gint early = columns.start == 0 ? 16 : 0, x = columns.start / 2 - early;
  luma[-1] = edges[0];
  luma[n / 2] = luma[n_chroma] = edges[1];
  for (gint c = 0; c < 2; c++) {
    chroma[c][-1] = chroma[c][0];
    chroma[c][n_chroma] = chroma[c][n_chroma - 1];
  }
  lfx_decode_rgb_from_yuv (row->channel[0] + x, row->channel[1] + x,
      row->channel[2] + x, luma - early, chroma[0] - early, chroma[1] - early,
      k[0], k[1], k[2], k[3], gain, picture->black * gain >> 16,
      (gint) (LFX_LEVEL_ONE / picture->white), factor,
      lfx_padded (early + n_chroma + (columns.end == picture->width)));
}
