/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A folder of presets that stands in for the user's, so none is touched. */
#pragma once

#include "inspect.h"

extern gchar *data_home;
extern gchar *user_file; /* of nightvision */

/* For main. */
int run_with_own_presets (Suite *(*new_suite) (void), int argc, char **argv);
/* A fixture. */
void forget_presets (void);

gchar *user_file_of (const gchar *type_name);
void write_file (const gchar *path, const gchar *text, gssize size);

/* Compares every property that a preset holds, exactly. */
void assert_same_look (GstElement *a, GstElement *b);
