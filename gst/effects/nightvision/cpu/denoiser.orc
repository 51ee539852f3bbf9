# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later

# The steps of denoiser.c. Changes are signed levels.

# How far the signal is from the last denoised one.
.function lfx_orc_find_changes
.dest 2 changes gint16
.source 2 signal guint16
.source 2 denoised guint16 # streamed

subw changes, signal, denoised


# A column of the window.
.function lfx_orc_sum_down
.dest 2 sums gint16
.source 2 a gint16
.source 2 b gint16
.source 2 c gint16
.source 2 d gint16
.temp 2 upper
.temp 2 lower

addssw upper, a, b
addssw lower, c, d
addssw sums, upper, lower


# The share to keep, in 15 bits. It rises over a span below the sum that is
# surely motion, by a power of two times a fraction.
.function lfx_orc_judge_window
.dest 2 keeps guint16
.source 2 a gint16
.source 2 b gint16
.source 2 c gint16
.source 2 d gint16
.source 2 e gint16
.source 2 f gint16
.source 2 g gint16
.param 2 moved
.param 2 span
.param 2 shift
.param 2 fraction
.temp 2 sum
.temp 2 term

addssw sum, a, b
addssw term, c, d
addssw sum, sum, term
addssw term, e, f
addssw term, term, g
addssw sum, sum, term
absw sum, sum
subusw term, moved, sum
minuw term, term, span
shlw term, term, shift
mulhuw keeps, term, fraction


# The same for the pixel's own change, and the lesser share counts. A change that
# is kept is small, which leaves room to round.
.function lfx_orc_average
.dest 2 denoised guint16
.source 2 changes gint16
.source 2 keeps guint16
.param 2 moved
.param 2 span
.param 2 shift
.param 2 fraction
.temp 2 change
.temp 2 keep
.temp 2 term

loadw change, changes
absw term, change
subusw keep, moved, term
minuw keep, keep, span
shlw keep, keep, shift
mulhuw keep, keep, fraction
minuw keep, keep, keeps
shlw term, change, 2
mulhsw term, term, keep
addw term, term, 1
shrsw term, term, 1
subw change, change, term
addw denoised, denoised, change
