/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Drops late frames in an aggregator, as GstBaseTransform does in a filter.
 * All of it is guarded by the element's object lock. */
#pragma once

#include <gst/gst.h>

typedef struct {
  gboolean enabled;
  GstClockTime earliest;
  gdouble proportion;
  guint64 processed, dropped;
} LfxQos;

void lfx_qos_reset (LfxQos *qos, GstElement *element);
void lfx_qos_update (LfxQos *qos, GstElement *element, GstEvent *event);

/* Posts a QoS message if the answer is yes. */
gboolean lfx_qos_is_late (LfxQos *qos, GstElement *element,
    const GstSegment *segment, GstBuffer *buffer);
