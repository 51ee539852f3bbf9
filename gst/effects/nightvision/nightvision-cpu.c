#include "effects/nightvision/nightvision-exposure.h"
#include "kernels/noise.h"
#include "kernels/stretch.h"

#include "pixels-orc.h"
#include "tube-orc.h"

typedef struct {
  LfxTube tube;
  LfxExposure exposure;
  LfxNoise noise;
  LfxCurve curve;
  gboolean has_curve;
  gdouble curve_contrast;

  const LfxCanvas *canvas;
  const LfxVisionParams *params;
  LfxTone tone;
} Vision;

/* The rows that one worker draws with. A veil is the product of the layers,
 * times 255. */
typedef struct {
  const Vision *vision;
  const LfxKernels *kernels;
  gint width, height, n_knots;
  gint32 *knots_x, *knots_y;
  float *clearances;
  float *veil_rows[3], *veils[3];
  guint16 *levels, *image_row;
  guint8 *noise;
  gint noise_row;
} Painter;

/* Finds where the knots of row @y sample @plane, and their vignette. */
static void
place_knots (const Painter *painter, gint y, const LfxPlane *plane)
{
  const LfxVisionParams *params = painter->vision->params;
  const float distortion = (float) params->distortion,
              scale = (float) params->scale;

  const float per_pixel = 1.0f / (float) painter->width;
  const float down = ((float) y + 0.5f) / (float) painter->height - 0.5f;
  const gint size_x = plane->width << LFX_KNOT_SHIFT,
             size_y = plane->height << LFX_KNOT_SHIFT;
  const gint half_pixel = 1 << (LFX_KNOT_SHIFT - 1);
  /* A narrow frame's last knot lies far outside it. */
  const float limit = 8;
  gint32 *restrict xs = painter->knots_x, *restrict ys = painter->knots_y;
  float *restrict clearances = painter->clearances;

  for (gint i = 0, n = painter->n_knots; i < n; i++) {
    float across = ((float) (i * LFX_KNOT_SPACING) + 0.5f) * per_pixel - 0.5f;
    float radius = sqrtf (across * across + down * down);
    float factor = vision_barrel (radius, distortion, scale);

    xs[i] = (gint) (lfx_min (lfx_max (factor * across, -limit), limit) *
                (float) size_x) +
        size_x / 2 - half_pixel;
    ys[i] = (gint) (lfx_min (lfx_max (factor * down, -limit), limit) *
                (float) size_y) +
        size_y / 2 - half_pixel;
    clearances[i] = vision_clearance (fabsf (factor) * radius);
  }
}

static void
shift_noise (Painter *painter, gint y)
{
  const LfxTube *tube = &painter->vision->tube;
  gint row = (y + tube->noise_shift[1]) % painter->height / tube->noise_cell[1];
  gint shift = tube->noise_shift[0];

  if (row != painter->noise_row) {
    const guint8 *noise = lfx_noise_row (&painter->vision->noise, row);

    memcpy (painter->noise, noise + shift, painter->width - shift);
    memcpy (painter->noise + painter->width - shift, noise, shift);
    painter->noise_row = row;
  }
}

static void
veil_with_built_in_layers (Painter *painter, gint y)
{
  const LfxVisionParams *params = painter->vision->params;
  float vignette = params->vignette_image ? 0 : (float) params->vignette;
  float noise = params->noise_image ? 0 : (float) params->noise;
  float scanlines = params->scanline_image ? 0 : (float) params->scanlines;
  float height = (float) painter->height;
  float row = 255 *
      vision_layer (vision_scanline (((float) y + 0.5f) / height,
                        (float) params->scanline_count, height),
          scanlines);

  shift_noise (painter, y);
  painter->kernels->veil (painter->veil_rows[0], painter->clearances,
      painter->noise,
      &(LfxVeil){ vignette, row * vision_layer (0, noise),
          row * noise * vision_noise (1) },
      painter->width);
  for (gint c = 0; c < 3; c++)
    painter->veils[c] = painter->veil_rows[0];
}

/* Multiplies in levels, which hold plane @plane of @image. The channels share
 * a veil until a coloured image parts them, so planes must come last first. */
static void
veil_with_levels (Painter *painter, const LfxImage *image, gint plane,
    gdouble strength)
{
  gboolean all = image->n_planes == 1 && painter->veils[1] != painter->veils[0];

  for (gint c = plane; c <= (all ? 2 : plane); c++) {
    lfx_orc_veil_by_levels (painter->veil_rows[c], painter->veils[c],
        painter->levels, vision_layer (0, (float) strength),
        (float) strength / LFX_LEVEL_ONE, painter->width);
    painter->veils[c] = painter->veil_rows[c];
  }
}

/* Tiles @image @tiles times, starting from pixel @x, @y of that tiling. */
static void
veil_with_tiles (Painter *painter, const LfxImage *image, gdouble strength,
    gdouble tiles, gint x, gint y)
{
  LfxLine across =
      lfx_line_stretching (image->planes[0].width * tiles, painter->width);
  LfxLine down =
      lfx_line_stretching (image->planes[0].height * tiles, painter->height);

  across.start += x * across.step;
  for (gint plane = image->n_planes - 1; plane >= 0; plane--) {
    lfx_stretch_plane (painter->kernels, painter->levels, painter->width,
        &image->planes[plane], across, down.start + y * down.step, TRUE,
        painter->image_row);
    veil_with_levels (painter, image, plane, strength);
  }
}

static void
warp_levels (const Painter *painter, const LfxPlane *plane)
{
  painter->kernels->warp (painter->levels, plane, painter->knots_x,
      painter->knots_y, painter->width);
}

static void
veil_with_images (Painter *painter, gint y)
{
  const LfxVisionParams *params = painter->vision->params;
  const gint *shift = painter->vision->tube.noise_shift;
  const LfxImage *vignette = params->vignette_image;

  if (params->scanline_image)
    veil_with_tiles (painter, params->scanline_image, params->scanlines,
        params->scanline_tiles, 0, y);
  if (params->noise_image)
    veil_with_tiles (painter, params->noise_image, params->noise, 1, shift[0],
        y + shift[1]);
  if (vignette) {
    place_knots (painter, y, &vignette->planes[0]);
    for (gint plane = vignette->n_planes - 1; plane >= 0; plane--) {
      warp_levels (painter, &vignette->planes[plane]);
      veil_with_levels (painter, vignette, plane, params->vignette);
    }
    place_knots (painter, y, painter->vision->exposure.light);
  }
}

static void
paint_row (Painter *painter, gint y, const LfxRow *row)
{
  const Vision *self = painter->vision;

  place_knots (painter, y, self->exposure.light);
  veil_with_built_in_layers (painter, y);
  veil_with_images (painter, y);
  warp_levels (painter, self->exposure.light);
  painter->kernels->shade (row->channel, painter->levels, painter->veils,
      &self->tone, painter->width);

  if (self->canvas->input.has_alpha) {
    warp_levels (painter, &self->exposure.alpha);
    lfx_orc_levels_to_bytes (row->channel[3], painter->levels, 0,
        painter->width);
  }
}

static gint
image_width (const LfxImage *image)
{
  return image ? image->planes[0].width : 0;
}

static void
paint_band (gconstpointer data, gint band, LfxWorker *worker)
{
  const Vision *self = data;
  const gint width = self->canvas->frame->width;
  Painter painter = {
    .vision = self,
    .kernels = worker->kernels,
    .width = width,
    .height = self->canvas->frame->height,
    .n_knots = (width + 15) / 16 * 16 / LFX_KNOT_SPACING + 1,
    .noise_row = -1,
  };
  LfxStrip strip;

  lfx_strip_init (&strip, self->canvas, worker, band);
  painter.knots_x = lfx_worker_row (worker, gint32, painter.n_knots);
  painter.knots_y = lfx_worker_row (worker, gint32, painter.n_knots);
  painter.clearances = lfx_worker_row (worker, float, painter.n_knots);
  for (gint c = 0; c < 3; c++)
    painter.veil_rows[c] = lfx_worker_row (worker, float, width);
  painter.levels = lfx_worker_row (worker, guint16, width);
  painter.noise = lfx_worker_row (worker, guint8, width);
  painter.image_row = lfx_worker_row (worker, guint16,
      MAX (image_width (self->params->scanline_image),
          image_width (self->params->noise_image)));

  while (lfx_strip_next (&strip)) {
    for (gint i = 0; i < strip.n_rows; i++)
      paint_row (&painter, strip.y + i, &strip.rows[i]);
    strip.has_alpha = TRUE;
    lfx_strip_write (&strip);
  }
}

static void
prepare_tone (Vision *self)
{
  const LfxVisionParams *params = self->params;

  self->tone.gain = (float) self->exposure.top / LFX_LEVEL_ONE;
  for (gint c = 0; c < 3; c++) {
    float offset =
        (float) params->brightness + lfx_color_channel (params->color, c);
    self->tone.offset[c] = MAX (offset, LFX_CURVE_FLOOR);
  }

  self->tone.curve = params->contrast == 2 ? NULL : &self->curve;
  if (self->tone.curve &&
      !(self->has_curve && self->curve_contrast == params->contrast)) {
    lfx_curve_init (&self->curve, vision_tone, (float) params->contrast);
    self->curve_contrast = params->contrast;
    self->has_curve = TRUE;
  }
}

static void
render (gpointer state, const LfxCanvas *canvas)
{
  const LfxFrame *frame = canvas->frame;
  Vision *self = state;
  LfxSurvey survey;

  self->canvas = canvas;
  self->params = (const LfxVisionParams *) frame->params;
  if (self->params->auto_gain)
    lfx_canvas_survey (canvas, &survey);
  lfx_tube_advance (&self->tube, frame, &survey);
  lfx_exposure_take (&self->exposure, canvas, &self->tube);

  lfx_noise_prepare (&self->noise, self->params->seed, self->tube.noise_cell[0],
      frame->width);
  prepare_tone (self);
  lfx_workers_run (canvas->workers, lfx_count_bands (frame->height), paint_band,
      self);
}

static void
release (gpointer state)
{
  Vision *self = state;

  lfx_exposure_release (&self->exposure);
  lfx_noise_release (&self->noise);
}

const LfxCpuRenderer lfx_nightvision_cpu = { &lfx_nightvision, sizeof (Vision),
  render, release };
