/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A bin whose one child is the branch that suits the caps that come in. */
#pragma once

#include <gst/gst.h>

/* It has the pads "sink" and "src". The rest is as for lfx_branch_new. */
GstElement *lfx_switch_new (GstElement *auto_bin, GstElement *pairer);

/* While there is no stream: drops the branch and, if @wanted, makes one for the
 * CPU, since whatever comes before the caps needs one too. */
gboolean lfx_switch_reset (GstElement *bin, gboolean wanted);
