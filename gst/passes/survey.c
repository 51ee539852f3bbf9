#include "passes/survey.h"

#include "survey.frag.h"

void
lfx_gl_survey (LfxStage *stage, LfxTexture *texture, LfxSurvey *survey)
{
  guint8 texels[LFX_SURVEY_CELLS][4] = { { 0 } };

  lfx_texture_reserve (texture, stage, LFX_TEXELS_BYTE4, LFX_SURVEY_COLUMNS,
      LFX_SURVEY_ROWS);
  lfx_pass_begin (stage, survey_frag, 0);
  lfx_pass_draw (stage, texture,
      lfx_area (LFX_SURVEY_COLUMNS, LFX_SURVEY_ROWS));
  if (!stage->error)
    stage->gl->ReadPixels (0, 0, LFX_SURVEY_COLUMNS, LFX_SURVEY_ROWS, GL_RGBA,
        GL_UNSIGNED_BYTE, texels);
  for (gint i = 0; i < LFX_SURVEY_CELLS; i++)
    survey->luma[i] = (float) (texels[i][0] | texels[i][1] << 8) / 65535;
}
