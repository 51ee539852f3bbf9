/* Eight samples that lie close together come from one load and a shuffle. */
#include "kernels/avx2/vector.h"

#define EACH_LANE_0_TO_7 \
  _mm256_setr_epi16 (0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7)

/* Sixteen positions, each relative to the first sample of its lane. */
typedef struct {
  Vector fraction, advance;
  Vector step_fraction; /* of i step, with the sign bit flipped */
  Vector step_bytes; /* the shuffle that the whole part of i step gives */
  Vector carry_bytes; /* what one more sample adds to that shuffle */
} Cursor;

static inline Cursor
cursor_new (int x, int step, int sample_size)
{
  const Vector lane = EACH_LANE_0_TO_7;
  const Vector all =
      add (lane, _mm256_setr_m128i (_mm_setzero_si128 (), _mm_set1_epi16 (8)));
  Vector whole =
      add (mulhi (lane, splat (step)), mullo (lane, splat (step >> 16)));
  Cursor cursor = {
    .fraction = add (splat (x), mullo (all, splat (step))),
    .advance = splat (16 * step),
    .step_fraction = bit_xor (mullo (lane, splat (step)), splat (0x8000)),
    .carry_bytes = splat (0x0101 * sample_size),
  };

  cursor.step_bytes = add (mullo (whole, cursor.carry_bytes), splat (0x0100));
  return cursor;
}

/* A fraction below that of i step alone has carried into the next sample. */
static inline Vector
cursor_shuffle (const Cursor *cursor)
{
  Vector carried = _mm256_cmpgt_epi16 (cursor->step_fraction,
      bit_xor (cursor->fraction, splat (0x8000)));

  return add (cursor->step_bytes, bit_and (carried, cursor->carry_bytes));
}

static void
resample_bytes (guint16 *out, const guint8 *bytes, int x, int step, int n)
{
  if (step >= 2 << 16) {
    lfx_kernels_portable.resample_bytes (out, bytes, x, step, n);
    return;
  }

  Cursor cursor = cursor_new (x, step, 1);
  for (gssize i = 0; i < n; i += 16, x += 16 * step) {
    Vector window =
        load_lanes (bytes + (x >> 16), bytes + ((x + 8 * step) >> 16));
    Vector weights =
        add (mullo (shift_right (cursor.fraction, 10), splat (255)),
            splat (64));

    store (out + i,
        _mm256_maddubs_epi16 (shuffle (window, cursor_shuffle (&cursor)),
            weights));
    cursor.fraction = add (cursor.fraction, cursor.advance);
  }
}

static inline Vector
lerp_levels (Vector a, Vector b, Vector weight)
{
  return add (a, _mm256_mulhrs_epi16 (subtract (b, a), weight));
}

/* @n_windows of 8 words cover a lane's samples. Writes whole vectors. */
SPECIALISED void
resample_windows (guint16 *out, const guint16 *words, int x, int step, int n,
    gssize n_windows)
{
  Cursor cursor = cursor_new (x, step, 2);

  for (gssize i = 0; i + 16 <= n; i += 16, x += 16 * step) {
    const guint16 *low = words + (x >> 16),
                  *high = words + ((x + 8 * step) >> 16);
    Vector picks = cursor_shuffle (&cursor), a = ZERO, b = ZERO;

    for (gssize k = 0; k < 8 * n_windows; k += 8) {
      /* The top bit, which gives 0, is set for a pick outside the window. */
      Vector inside =
          n_windows == 1 ? picks : _mm256_adds_epu8 (picks, splat (0x7070));

      a = _mm256_or_si256 (a, shuffle (load_lanes (low + k, high + k), inside));
      b = _mm256_or_si256 (b,
          shuffle (load_lanes (low + k + 1, high + k + 1), inside));
      picks = _mm256_sub_epi8 (picks, splat (0x1010));
    }
    store (out + i, lerp_levels (a, b, shift_right (cursor.fraction, 1)));
    cursor.fraction = add (cursor.fraction, cursor.advance);
  }
}

static void
resample_words (guint16 *out, const guint16 *words, int x, int step, int n)
{
  gint64 n_windows = (7 * (gint64) step + 0xffff) / (8 << 16) + 1;

  if (n < 16 || n_windows > 6)
    lfx_kernels_portable.resample_words (out, words, x, step, n);
  else if (n_windows == 1)
    resample_windows (out, words, x, step, n, 1);
  else if (n_windows == 2)
    resample_windows (out, words, x, step, n, 2);
  else
    resample_windows (out, words, x, step, n, n_windows);

  if (n > 16 && n % 16 != 0 && n_windows <= 6)
    resample_windows (out + n - 16, words, x + (n - 16) * step, step, 16,
        n_windows);
}

/* One segment of any slope, by gathering pairs of levels. */
static void
warp_steep (guint16 *out, const LfxPlane *plane, const gint32 *knots_x,
    const gint32 *knots_y)
{
  const gint32 *knots[2] = { knots_x, knots_y };
  const int sides[2] = { plane->width, plane->height };
  Vector at[2], weights[2];

  for (int axis = 0; axis < 2; axis++) {
    int step = (knots[axis][1] - knots[axis][0] + 4) >> 3;
    Vector v = _mm256_add_epi32 (_mm256_set1_epi32 (knots[axis][0]),
        _mm256_mullo_epi32 (_mm256_set1_epi32 (step),
            _mm256_setr_epi32 (0, 1, 2, 3, 4, 5, 6, 7)));

    v = _mm256_min_epi32 (_mm256_max_epi32 (v, ZERO),
        _mm256_set1_epi32 ((sides[axis] - 1) << LFX_KNOT_SHIFT));
    at[axis] = _mm256_srli_epi32 (v, LFX_KNOT_SHIFT);
    weights[axis] = bit_and (shift_left (v, 3), splat (0x7fff));
  }

  Vector index = _mm256_add_epi32 (at[0],
      _mm256_madd_epi16 (at[1], _mm256_set1_epi32 (plane->stride / 2)));
  Vector rows[2];
  for (int y = 0; y < 2; y++) {
    Vector pairs = _mm256_i32gather_epi32 (lfx_plane_row (plane, y), index, 2);
    rows[y] = lerp_levels (pairs, _mm256_srli_epi32 (pairs, 16), weights[0]);
  }

  Vector levels =
      _mm256_blend_epi16 (lerp_levels (rows[0], rows[1], weights[1]), ZERO,
          0xaa);
  _mm_storeu_si128 ((void *) out,
      _mm256_castsi256_si128 (in_order (_mm256_packus_epi32 (levels, levels))));
}

#define BATCH 64

/* A segment is gentle if it lies inside the plane and within a window of 8 by
 * 2 positions. Positions are then words, relative to that window. */
typedef struct {
  gint32 offsets[BATCH]; /* of the window in bytes; negative if steep */
  guint32 lines[2][BATCH]; /* per axis: the start, and the step above it */
} Segments;

static inline void
plan_segments (Segments *segments, int first, const LfxPlane *plane,
    const gint32 *knots_x, const gint32 *knots_y)
{
  const gint32 *knots[2] = { knots_x, knots_y };
  const int sides[2] = { plane->width, plane->height }, window[2] = { 8, 2 };
  Vector origin[2], steep = ZERO;

  for (int axis = 0; axis < 2; axis++) {
    Vector start = load (knots[axis]);
    Vector step =
        _mm256_srai_epi32 (_mm256_add_epi32 (_mm256_sub_epi32 (load (
                                                                   knots[axis] +
                                                                   1),
                                                 start),
                               _mm256_set1_epi32 (4)),
            3);
    Vector end = _mm256_add_epi32 (start,
        _mm256_sub_epi32 (_mm256_slli_epi32 (step, 3), step));
    Vector corner = bit_and (_mm256_min_epi32 (start, end),
        _mm256_set1_epi32 (-(1 << LFX_KNOT_SHIFT)));
    Vector limit =
        _mm256_min_epi32 (_mm256_add_epi32 (corner,
                              _mm256_set1_epi32 (
                                  (window[axis] << LFX_KNOT_SHIFT) - 1)),
            _mm256_set1_epi32 ((sides[axis] - 1) << LFX_KNOT_SHIFT));

    steep = _mm256_or_si256 (_mm256_or_si256 (steep, corner),
        _mm256_sub_epi32 (limit, _mm256_max_epi32 (start, end)));
    origin[axis] = _mm256_srai_epi32 (corner, LFX_KNOT_SHIFT);
    store (segments->lines[axis] + first,
        _mm256_blend_epi16 (_mm256_sub_epi32 (start, corner),
            _mm256_slli_epi32 (step, 16), 0xaa));
  }

  Vector index = _mm256_add_epi32 (origin[0],
      _mm256_madd_epi16 (origin[1], _mm256_set1_epi32 (plane->stride / 2)));
  store (segments->offsets + first,
      _mm256_or_si256 (_mm256_slli_epi32 (index, 1),
          _mm256_srai_epi32 (steep, 31)));
}

/* The positions along two segments, one in each lane. */
static inline Vector
follow_lines (const guint32 *lines)
{
  const Vector starts =
      _mm256_setr_m128i (_mm_set1_epi16 (0x0100), _mm_set1_epi16 (0x0504));
  Vector both =
      _mm256_broadcastq_epi64 (_mm_loadl_epi64 ((const void *) lines));

  return add (shuffle (both, starts),
      mullo (shuffle (both, add (starts, splat (0x0202))), EACH_LANE_0_TO_7));
}

static inline Vector
warp_gentle (const guint8 *low, const guint8 *high, gssize stride, Vector x,
    Vector y)
{
  Vector picks = add (mullo (shift_right (x, LFX_KNOT_SHIFT), splat (0x0202)),
      splat (0x0100));
  Vector across = bit_and (shift_left (x, 3), splat (0x7fff));
  Vector down = shift_left (y, 3), rows[3];

  for (gssize k = 0; k < 3; k++) {
    const guint8 *a = low + k * stride, *b = high + k * stride;
    rows[k] = lerp_levels (shuffle (load_lanes (a, b), picks),
        shuffle (load_lanes (a + 2, b + 2), picks), across);
  }

  Vector lower = _mm256_srai_epi16 (down, 15);
  return lerp_levels (_mm256_blendv_epi8 (rows[0], rows[1], lower),
      _mm256_blendv_epi8 (rows[1], rows[2], lower),
      bit_and (down, splat (0x7fff)));
}

static void
warp (guint16 *out, const LfxPlane *plane, const gint32 *knots_x,
    const gint32 *knots_y, int n)
{
  const int n_segments = (n + 15) / 16 * 2;
  const guint8 *data = plane->data;
  const gssize stride = plane->stride;
  Segments segments;

  for (int first = 0; first < n_segments; first += BATCH) {
    const gint32 *xs = knots_x + first, *ys = knots_y + first;
    int count = MIN (BATCH, n_segments - first);

    for (int i = 0; i < count; i += 8)
      plan_segments (&segments, i, plane, xs + i, ys + i);
    for (int i = 0; i < count; i += 2, out += 16) {
      gint32 low = segments.offsets[i], high = segments.offsets[i + 1];

      if (G_LIKELY ((low | high) >= 0)) {
        store (out,
            warp_gentle (data + low, data + high, stride,
                follow_lines (segments.lines[0] + i),
                follow_lines (segments.lines[1] + i)));
      } else {
        warp_steep (out, plane, xs + i, ys + i);
        warp_steep (out + 8, plane, xs + i + 1, ys + i + 1);
      }
    }
  }
}

/* Transposes a square of 16 bytes a side in each lane: interleaving the two
 * halves of the rows, once for each bit of the row's number, does it. */
SPECIALISED void
transpose_lanes (Vector rows[16], gssize size)
{
  const gssize half = 8 / size;

  for (gssize bit = 1; bit <= half; bit *= 2) {
    Vector next[16];

    for (gssize k = 0; k < half; k++) {
      Vector a = rows[k], b = rows[k + half];
      next[2 * k] = size == 1 ? _mm256_unpacklo_epi8 (a, b)
                              : _mm256_unpacklo_epi16 (a, b);
      next[2 * k + 1] = size == 1 ? _mm256_unpackhi_epi8 (a, b)
                                  : _mm256_unpackhi_epi16 (a, b);
    }
    for (gssize k = 0; k < 2 * half; k++)
      rows[k] = next[k];
  }
}

SPECIALISED void
transpose (guint8 *out, gssize out_stride, const guint8 *in, gssize in_stride,
    int in_width, int in_height, gssize size)
{
  const gssize side = 16 / size;

  for (gssize y = 0; y < in_height; y += 2 * side) {
    for (gssize x = 0; x < in_width; x += side) {
      const guint8 *from = in + y * in_stride + x * size;
      Vector rows[16];

      for (gssize k = 0; k < side; k++)
        rows[k] =
            load_lanes (from + k * in_stride, from + (k + side) * in_stride);
      transpose_lanes (rows, size);
      for (gssize k = 0; k < side; k++)
        store (out + (x + k) * out_stride + y * size, rows[k]);
    }
  }
}

static void
transpose_bytes (guint8 *out, gssize out_stride, const guint8 *in,
    gssize in_stride, int in_width, int in_height)
{
  transpose (out, out_stride, in, in_stride, in_width, in_height, 1);
}

static void
transpose_words (guint8 *out, gssize out_stride, const guint8 *in,
    gssize in_stride, int in_width, int in_height)
{
  transpose (out, out_stride, in, in_stride, in_width, in_height, 2);
}

void
lfx_avx2_use_sampling (LfxKernels *kernels)
{
  kernels->resample_bytes = resample_bytes;
  kernels->resample_words = resample_words;
  kernels->warp = warp;
  kernels->transpose_bytes = transpose_bytes;
  kernels->transpose_words = transpose_words;
}
