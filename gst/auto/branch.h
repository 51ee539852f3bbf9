/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* One twin with the converters around it, as a child of an auto element. */
#pragma once

#include "auto/caps.h"

typedef struct {
  LfxRoute route;
  GstElement *bin, *twin;
  GstPad *sink, *src;
  GstElement *mask_converter; /* while there is a mask */
} LfxBranch;

/* Adds it, not yet linked or started, to @parent, whose settings it draws with.
 * NULL, after an error on the bus, if an element is missing. */
LfxBranch *lfx_branch_new (GstElement *parent, LfxRoute route);
/* Stops it and takes it out of its parent. */
void lfx_branch_free (LfxBranch *branch);

/* Returns the pad for a mask in any format, which the branch owns; or NULL
 * after an error on the bus. The CPU twin's is for system memory. */
GstPad *lfx_branch_add_mask (LfxBranch *branch);
void lfx_branch_remove_mask (LfxBranch *branch);
