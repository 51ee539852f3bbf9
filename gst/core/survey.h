/* A coarse view of a frame, from which both twins steer gain and tracking. */
#pragma once

#include "core/common-math.h"

#define LFX_SURVEY_CELLS (LFX_SURVEY_ROWS * LFX_SURVEY_COLUMNS)

typedef struct {
  float luma[LFX_SURVEY_CELLS]; /* row by row, 0..1 */
} LfxSurvey;
