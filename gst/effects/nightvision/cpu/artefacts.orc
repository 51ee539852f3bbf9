# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later

# The marks of artefacts.h.

# Adds two rows of signed noise by vision_darkness, which ends at bright.
.function lfx_orc_scintillate
.dest 2 light guint16
.source 2 upper gint16
.source 2 lower gint16
.param 2 upper_weight
.param 2 lower_weight
.param 2 bright
.param 2 dark_factor
.temp 2 level
.temp 2 dark
.temp 2 noise
.temp 2 term

loadw level, light
subusw dark, bright, level
mullw dark, dark, dark_factor
mulhuw dark, dark, dark
shruw dark, dark, 1
mulhsw noise, upper, upper_weight
mulhsw term, lower, lower_weight
addw noise, noise, term
mulhsw noise, noise, dark
addssw level, level, noise
maxsw light, level, 0
