#pragma once

#include "core/survey.h"
#include "passes/texture.h"

/* Draws the survey of the input into @texture, and waits to read it back. */
void lfx_gl_survey (LfxStage *stage, LfxTexture *texture, LfxSurvey *survey);
