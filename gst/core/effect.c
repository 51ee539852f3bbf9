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

void
lfx_frame_report (const LfxFrameParams *frame, const gchar *name, gdouble value)
{
  if (!frame->readings)
    return;
  g_return_if_fail (gst_structure_has_field (frame->readings, name));
  gst_structure_set (frame->readings, name, G_TYPE_DOUBLE, value, NULL);
}
