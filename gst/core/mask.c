/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "core/mask.h"

#include "core/video-buffer.h"

static gboolean
scan_alpha (const GstVideoInfo *info, GstBuffer *buffer)
{
  GstVideoRectangle visible = lfx_video_buffer_visible (info, buffer);
  GstVideoFrame frame;
  guint8 common = 0xff;

  if (!GST_VIDEO_INFO_HAS_ALPHA (info) ||
      !gst_video_frame_map (&frame, info, buffer, GST_MAP_READ))
    return FALSE;

  /* The top byte of alpha tells. In RGB10A2 it has colour in its low bits. */
  const guint depth = GST_VIDEO_FRAME_COMP_DEPTH (&frame, GST_VIDEO_COMP_A);
  const gsize top_byte = depth == 2 ? 3 : depth / 16;
  const guint8 color_bits = depth == 2 ? 0x3f : 0;
  gsize step = GST_VIDEO_FRAME_COMP_PSTRIDE (&frame, GST_VIDEO_COMP_A);
  for (gssize y = visible.y; y < visible.y + visible.h && common == 0xff; y++) {
    const guint8 *alpha = GST_VIDEO_FRAME_COMP_DATA (&frame, GST_VIDEO_COMP_A) +
        y * GST_VIDEO_FRAME_COMP_STRIDE (&frame, GST_VIDEO_COMP_A);

    /* pngdec clears the first pixel's alpha in an opaque 16-bit image. */
    gboolean skips = y == 0 && visible.x == 0 && visible.w * visible.h > 1;

    for (gint x = visible.x + skips; x < visible.x + visible.w; x++)
      common &= alpha[x * step + top_byte] | color_bits;
  }
  gst_video_frame_unmap (&frame);
  return common != 0xff;
}

gboolean
lfx_mask_has_transparency (LfxMask *mask)
{
  if (!mask->alpha_checked) {
    mask->has_transparency = scan_alpha (&mask->info, mask->buffer);
    mask->alpha_checked = TRUE;
  }
  return mask->has_transparency;
}
