/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The properties that take a number, a colour, a boolean or an enum. */
#pragma once

#include <gst/gst.h>

/* GParamSpecs, not owned. */
GPtrArray *list_knobs (GstElement *element);
/* Sets it to @share of the way from its least value to its greatest. */
void turn_knob (GstElement *element, GParamSpec *knob, gdouble share);
void turn_random_knob (GstElement *element, GRand *random);

/* The names of the properties that take an image file. */
GPtrArray *list_image_properties (GstElement *element);
