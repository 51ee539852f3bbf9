/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Fetches rows from memory before they are needed, in steps that are spread
 * over other work. A processor has room for about two dozen fetches at once, so
 * a kernel that asks for a whole row must wait, however far ahead that row is.
 */
#pragma once

#include "pixels/picture.h"

/* Starts as zeros, which fetch nothing. */
typedef struct {
  gint n_planes;
  struct {
    guintptr next;
    gsize step;
  } planes[5];
} LfxLookahead;

/* Adds rows @stride bytes apart, from @first, to be fetched at a rate of two
 * in @n_steps steps. */
static inline void
lfx_lookahead_add (LfxLookahead *self, gconstpointer first, gint stride,
    gint n_steps)
{
  self->planes[self->n_planes].next = (guintptr) first;
  self->planes[self->n_planes++].step = 2 * stride / n_steps;
}

/* The same for a picture from row @y, unless most of each row is cropped. */
static inline void
lfx_lookahead_add_picture (LfxLookahead *self, const LfxPicture *picture,
    gint y, gint n_steps)
{
  const GstVideoFormatInfo *format = picture->format;

  if (picture->stride[0] < 0 ||
      picture->stride[0] > 2 * picture->width * format->pixel_stride[0])
    return;
  for (gint c = 0; c < (gint) format->n_planes && y < picture->height; c++)
    lfx_lookahead_add (self, lfx_picture_locate (picture, c, 0, y),
        picture->stride[c] >> format->h_sub[c], n_steps);
}

static inline void
lfx_lookahead_step (LfxLookahead *self)
{
  for (gint i = 0; i < self->n_planes; i++) {
    const guintptr start = self->planes[i].next;

    self->planes[i].next += self->planes[i].step;
    for (guintptr line = (start + 63) & -64; line < self->planes[i].next;
         line += 64)
      /* NOLINTNEXTLINE(performance-no-int-to-ptr): it may be past the end */
      __builtin_prefetch ((gconstpointer) line, 0, 2);
  }
}
