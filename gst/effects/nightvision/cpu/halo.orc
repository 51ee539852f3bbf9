# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later

# The steps of halo.c.

# The excess is scaled by a whole number.
.function lfx_orc_find_excess
.dest 2 excess guint16
.source 2 luma guint16
.param 2 threshold
.param 2 most_excess
.param 2 excess_factor
.temp 2 value

subusw value, luma, threshold
minuw value, value, most_excess
mullw excess, value, excess_factor


# Its mean over each square of four bytes of luma. White is both bytes of a word.
.function lfx_orc_excess_of_squares
.dest 2 excess guint16
.source 2 upper guint8 # streamed
.source 2 lower guint8 # streamed
.param 2 white
.param 2 threshold
.param 2 gain
.param 2 most_excess
.param 2 excess_factor
.temp 2 whites
.temp 2 pair
.temp 2 first
.temp 2 second
.temp 2 mean

loadpw whites, white
x2 minub pair, upper, whites
shlw first, pair, 8
subusw first, first, threshold
andw second, pair, 0xff00
subusw second, second, threshold
avguw mean, first, second
x2 minub pair, lower, whites
shlw first, pair, 8
subusw first, first, threshold
andw second, pair, 0xff00
subusw second, second, threshold
avguw first, first, second
avguw mean, mean, first
mulhuw mean, mean, gain
minuw mean, mean, most_excess
mullw excess, mean, excess_factor


.function lfx_orc_add_between
.dest 2 light guint16
.source 2 upper guint16
.source 2 lower guint16
.param 2 upper_weight
.param 2 lower_weight
.temp 2 sum
.temp 2 term

mulhuw sum, upper, upper_weight
mulhuw term, lower, lower_weight
addw sum, sum, term
addssw light, light, sum


# The same, times a share in 15 bits.
.function lfx_orc_add_thinned
.dest 2 light guint16
.source 2 upper guint16
.source 2 lower guint16
.source 2 shares guint16
.param 2 upper_weight
.param 2 lower_weight
.temp 2 sum
.temp 2 term

mulhuw sum, upper, upper_weight
mulhuw term, lower, lower_weight
addw sum, sum, term
shlw term, shares, 1
mulhuw sum, sum, term
addssw light, light, sum
