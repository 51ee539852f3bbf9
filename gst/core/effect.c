#include "core/effect.h"

#include <math.h>

gdouble
lfx_frame_decay (const LfxFrame *frame, gdouble time_constant)
{
  if (frame->restart || time_constant <= 0)
    return 0;
  return exp (-frame->elapsed / time_constant);
}
