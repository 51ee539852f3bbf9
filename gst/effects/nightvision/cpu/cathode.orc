# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later

# The signal of cathode.h. Changes are signed levels.

# vision_signal. The colours are twice levels, and their weights a quarter, so
# that warmth is in half levels.
# override
.function lfx_orc_sense_infrared
.dest 2 signal guint16
.source 2 luma guint16
.source 2 red guint16
.source 2 green guint16
.source 2 blue guint16
.param 2 red_weight
.param 2 green_weight
.param 2 blue_weight
.param 2 neutral
.param 2 most_loss
.param 2 response
.temp 2 level
.temp 2 warm
.temp 2 cold
.temp 2 term
.temp 2 paler

loadw level, luma
mulhuw warm, red, red_weight
mulhuw term, green, green_weight
addw warm, warm, term
mulhuw cold, blue, blue_weight
subusw paler, warm, cold
subusw paler, paler, neutral
minuw paler, paler, 8191
shlw paler, paler, 3
xorw term, level, 0xffff
subusw term, term, 0xbfff
mulhuw paler, paler, term
mulhuw paler, paler, response
subusw cold, cold, warm
subusw cold, cold, neutral
addusw cold, cold, cold
mulhuw term, level, most_loss
minuw cold, cold, term
mulhuw cold, cold, response
addw level, level, paler
subw signal, level, cold


# Zeroes what has no alpha.
# override
.function lfx_orc_hide
.dest 2 signal guint16
.source 2 alpha guint16
.temp 2 hidden

cmpeqw hidden, alpha, 0
xorw hidden, hidden, 0xffff
andw signal, signal, hidden


# How far the signal is from the last denoised one.
# override
.function lfx_orc_find_changes
.dest 2 changes gint16
.source 2 signal guint16
.source 2 denoised guint16

subw changes, signal, denoised


# A column of the window.
# override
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
# surely motion, by a whole number times a fraction.
# override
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
.param 2 whole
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
mullw term, term, whole
mulhuw keeps, term, fraction


# The same for the pixel's own change, and the lesser share counts. A change that
# is kept is small, which leaves room to round.
# override
.function lfx_orc_denoise
.dest 2 denoised guint16
.source 2 changes gint16
.source 2 keeps guint16
.param 2 moved
.param 2 span
.param 2 whole
.param 2 fraction
.temp 2 change
.temp 2 keep
.temp 2 term

loadw change, changes
absw term, change
subusw keep, moved, term
minuw keep, keep, span
mullw keep, keep, whole
mulhuw keep, keep, fraction
minuw keep, keep, keeps
shlw term, change, 2
mulhsw term, term, keep
addw term, term, 1
shrsw term, term, 1
subw change, change, term
addw denoised, denoised, change
