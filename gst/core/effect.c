/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "core/effect.h"

#include <math.h>

gdouble
lfx_frame_decay (const LfxFrameParams *frame, gdouble time_constant)
{
  if (frame->restart || time_constant <= 0)
    return 0;
  return exp (-frame->elapsed / time_constant);
}
