/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* One twin with the converters around it. */
#pragma once

#include "auto/caps.h"
#include "auto/mask-converter.h"

typedef struct {
  LfxRoute route;
  GstElement *chain, *twin;
  GstPad *sink, *src;

  /* For an effect that takes a mask. */
  GstElement *pairer;
  LfxMaskConverter *mask_converter;
} LfxBranch;

/* Adds it, not yet linked or started, to @parent. It draws with the settings of
 * @auto_bin and the masks of @pairer, which may be NULL. Returns NULL, after an
 * error on the bus, if an element is missing. */
LfxBranch *lfx_branch_new (GstElement *parent, GstElement *auto_bin,
    GstElement *pairer, LfxRoute route);
/* Stops it and takes it out of its parent. */
void lfx_branch_free (LfxBranch *branch);
