#include "effects/godrays/godrays-grid.h"
#include "passes/survey.h"

#include "godrays-gather.frag.h"
#include "godrays-open.frag.h"
#include "godrays-sum.frag.h"
#include "godrays-window.frag.h"
#include "godrays.frag.h"

typedef struct {
  LfxLight light;
  LfxGrid grid;
  LfxTexture survey, openness, sums[2], table;
  LfxLayer color;
} Rays;

static void
find_openness (Rays *self, LfxStage *stage, const gint bounds[4])
{
  const LfxFrame *frame = stage->frame;

  lfx_texture_reserve (&self->openness, stage, LFX_TEXELS_BYTE, frame->width,
      frame->height);
  lfx_pass_begin (stage, godrays_open_frag,
      lfx_rays_occlusion_source ((const LfxRaysParams *) frame->params,
          stage->mask));
  lfx_pass_texture (stage, "source",
      stage->mask->state == LFX_MASK_PRESENT ? &stage->mask_texture
                                             : &stage->input);
  lfx_pass_draw (stage, &self->openness,
      (GstVideoRectangle){ bounds[0], bounds[1], bounds[2] + 1 - bounds[0],
          bounds[3] + 1 - bounds[1] });
}

/* Begins a pass that includes godrays-common.glsl. */
static void
begin_pass (const Rays *self, LfxStage *stage, const gchar *shader,
    gint features)
{
  lfx_pass_begin (stage, shader, features);
  lfx_pass_texture (stage, "openness", &self->openness);
  lfx_pass_vec2 (stage, "light", self->light.x, self->light.y);
  lfx_pass_vec4 (stage, "phases", self->light.phases);
  lfx_pass_float (stage, "first_ray", self->grid.first_ray);
  lfx_pass_float (stage, "ray_spacing", self->grid.ray_spacing);
  lfx_pass_float (stage, "growth", self->grid.growth);
  lfx_pass_float (stage, "first_sum_ring", self->grid.first_sum_ring);
  lfx_pass_float (stage, "first_table_ring", self->grid.first_table_ring);
}

/* A moving light changes the grid's size, so leave it room to. */
static void
reserve_roomy (LfxTexture *texture, LfxStage *stage, LfxTexels texels,
    GstVideoRectangle area)
{
  if (area.w > texture->width || area.h > texture->height)
    lfx_texture_reserve (texture, stage, texels,
        MIN (area.w * 3 / 2, stage->max_texture_side),
        MIN (area.h * 3 / 2, stage->max_texture_side));
}

static void
fill_table (Rays *self, LfxStage *stage, gint shimmer)
{
  const LfxGrid *grid = &self->grid;
  const GstVideoRectangle sums =
      lfx_area ((grid->n_rays + 3) / 4, grid->n_sum_rings);
  const GstVideoRectangle table = lfx_area (grid->n_rays, grid->n_table_rings);
  gint current = 0;

  for (gint i = 0; i < 2; i++)
    reserve_roomy (&self->sums[i], stage, LFX_TEXELS_FLOAT4, sums);
  reserve_roomy (&self->table, stage, LFX_TEXELS_HALF, table);

  begin_pass (self, stage, godrays_gather_frag, 0);
  lfx_pass_float (stage, "taps_per_pixel", grid->taps_per_pixel);
  lfx_pass_draw (stage, &self->sums[0], sums);

  for (gint stride = 1; stride < grid->n_sum_rings; stride *= 4, current ^= 1) {
    lfx_pass_begin (stage, godrays_sum_frag, 0);
    lfx_pass_texture (stage, "sums", &self->sums[current]);
    lfx_pass_int (stage, "stride", stride);
    lfx_pass_draw (stage, &self->sums[current ^ 1], sums);
  }

  begin_pass (self, stage, godrays_window_frag, shimmer);
  lfx_pass_texture (stage, "sums", &self->sums[current]);
  lfx_pass_int (stage, "n_sum_rings", grid->n_sum_rings);
  lfx_pass_draw (stage, &self->table, table);
}

static void
show (const Rays *self, LfxStage *stage, gint features, GstVideoRectangle area)
{
  begin_pass (self, stage, godrays_frag, features);
  lfx_pass_texture (stage, "table", &self->table);
  lfx_pass_texture (stage, "color_image", &self->color.texture);
  lfx_pass_vec2 (stage, "last_cell", self->grid.n_rays - 1,
      self->grid.n_table_rings - 1);
  lfx_pass_float (stage, "strength", self->light.strength);
  lfx_pass_draw (stage, &stage->output, area);
}

static void
cast_rays (Rays *self, LfxStage *stage)
{
  const LfxRaysParams *params = (const LfxRaysParams *) stage->frame->params;
  gint shimmer = params->shimmer > 0 ? GODRAYS_HAS_SHIMMER : 0;
  gint color =
      lfx_layer_update (&self->color, stage, params->color_image, FALSE)
      ? GODRAYS_HAS_COLOR_IMAGE
      : 0;
  gint bounds[4];

  lfx_light_bounds (&self->light, stage->frame, bounds);
  find_openness (self, stage, bounds);
  lfx_grid_plan (&self->grid, stage->frame, &self->light,
      stage->max_texture_side);
  if (self->grid.needed) {
    fill_table (self, stage, shimmer);
    show (self, stage, GODRAYS_HAS_TABLE | color, lfx_whole_frame (stage));
  }
  show (self, stage, GODRAYS_HAS_TAPS | color | shimmer, self->grid.near);
}

static void
render (gpointer state, LfxStage *stage)
{
  const LfxFrame *frame = stage->frame;
  const LfxRaysParams *params = (const LfxRaysParams *) frame->params;
  Rays *self = state;
  LfxSurvey survey;

  if (params->light_mode == LFX_LIGHT_TRACK)
    lfx_gl_survey (stage, &self->survey, &survey);
  lfx_light_advance (&self->light, frame, &survey);

  if (params->output == GODRAYS_OCCLUSION)
    find_openness (self, stage,
        (gint[]){ 0, 0, frame->width - 1, frame->height - 1 });
  if (params->output == GODRAYS_OCCLUSION || self->light.strength == 0 ||
      stage->mask->state == LFX_MASK_AWAITED)
    show (self, stage, 0, lfx_whole_frame (stage));
  else
    cast_rays (self, stage);
}

static void
release (gpointer state, LfxStage *stage)
{
  Rays *self = state;
  LfxTexture *textures[] = { &self->survey, &self->openness, &self->sums[0],
    &self->sums[1], &self->table };

  for (gsize i = 0; i < G_N_ELEMENTS (textures); i++)
    lfx_texture_release (textures[i], stage);
  lfx_layer_update (&self->color, stage, NULL, FALSE);
}

const LfxGlRenderer lfx_godrays_gl = { &lfx_godrays, sizeof (Rays), render,
  release };
