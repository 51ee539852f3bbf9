/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#pragma once

#include "bench/contenders.h"

/* The share of an element contender's time that is spent in code from ORC. */
gdouble orc_share (Contender *element);
