# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later

# What lets the light through: as bytes, where 255 is open, or as levels.
# ramp.h explains the smoothstep.

.function lfx_orc_ramp_to_bytes
.dest 1 bytes guint8 # streamed
.source 2 levels guint16
.param 2 lift # from 0 to 9000
.param 2 start
.param 2 width # from 9000 to 21000
.param 2 gain # from 1 to 3
.param 2 gain_fraction
.param 2 invert # from 0 to 255
.const 2 ones 0xffff
.const 2 half_steps 510
.const 2 zero 0
.temp 2 t
.temp 2 rest

addusw t, levels, lift
subusw t, t, start
minuw t, t, width
mulhuw rest, t, gain_fraction
mullw t, t, gain
addusw t, t, rest
xorw rest, t, ones
mulhuw t, t, t
mulhuw rest, rest, t
addusw t, t, rest
addusw t, t, rest
mulhuw t, t, half_steps
avguw t, t, zero
xorw t, t, invert
convsuswb bytes, t


.function lfx_orc_ramp_to_levels
.dest 2 out guint16
.source 2 levels guint16
.param 2 lift
.param 2 start
.param 2 width
.param 2 gain
.param 2 gain_fraction
.const 2 ones 0xffff
.temp 2 t
.temp 2 rest

addusw t, levels, lift
subusw t, t, start
minuw t, t, width
mulhuw rest, t, gain_fraction
mullw t, t, gain
addusw t, t, rest
xorw rest, t, ones
mulhuw t, t, t
mulhuw rest, rest, t
addusw t, t, rest
addusw t, t, rest
addusw t, t, 2
mulhuw out, t, 16385


.function lfx_orc_open_to_bytes
.dest 1 bytes guint8 # streamed
.source 2 levels guint16
.param 2 invert # from 0 to 255
.temp 2 value

minsw value, levels, 16384
mulhuw value, value, 2040
avguw value, value, 0
xorw value, value, invert
convsuswb bytes, value


.function lfx_orc_open_to_levels
.dest 2 out guint16
.source 2 levels guint16
.param 2 sign
.param 2 base
.temp 2 value

minsw value, levels, 16384
mullw value, value, sign
addw out, value, base


.function lfx_orc_open_from_bytes
.dest 2 levels guint16
.source 1 bytes guint8 # streamed
.temp 2 value

mergebw value, bytes, bytes
mulhuw levels, value, 16385


# Two rows of bytes, in pairs. Averages them into one row, and each pair into a
# byte, of which the upper row's is the low one.
.function lfx_orc_fold_bytes
.dest 2 row guint8 # streamed
.dest 2 narrow guint16
.source 2 upper guint8
.source 2 lower guint8
.temp 2 first
.temp 2 second
.temp 2 even
.temp 2 odd

loadw first, upper
loadw second, lower
x2 avgub row, first, second
andw even, first, 0xff
shlw odd, second, 8
orw even, even, odd
shruw first, first, 8
andw second, second, 0xff00
orw odd, first, second
x2 avgub narrow, even, odd


# The mean of each square of four.
.function lfx_orc_halve_bytes
.dest 1 bytes guint8 # streamed
.source 2 upper guint8
.source 2 lower guint8
.temp 2 pairs
.temp 2 sum

x2 avgub pairs, upper, lower
andw sum, pairs, 0xff
shruw pairs, pairs, 8
avguw sum, sum, pairs
convsuswb bytes, sum


# Multiplies by levels of up to 1, which leaves a word as it is.
.function lfx_orc_weigh_by_levels
.dest 2 out guint16
.source 2 words guint16
.source 2 levels guint16
.temp 2 loss

subusw loss, 16384, levels
addw loss, loss, loss
addusw loss, loss, loss
mulhuw loss, words, loss
subw out, words, loss


# godrays_outline
.function lfx_orc_outline
.dest 2 out guint16
.source 2 levels guint16
.source 2 left guint16
.source 2 right guint16
.source 2 above guint16
.source 2 below guint16
.param 2 edges
.temp 2 across
.temp 2 down

subw across, right, left
absw across, across
subw down, below, above
absw down, down
addw across, across, down
minuw across, across, 16384
mulhuw across, across, edges
mulhuw down, levels, edges
subw down, levels, down
addw out, down, across


# These two add a row so many times to sums in which a byte's step is 1.
.function lfx_orc_sum_open_bytes
.dest 2 sums guint16
.source 1 bytes guint8 # streamed
.param 2 count
.temp 2 value

convubw value, bytes
mullw value, value, count
addw sums, sums, value


.function lfx_orc_sum_open_levels
.dest 2 sums guint16
.source 2 levels guint16
.param 2 count
.temp 2 value

mulhuw value, levels, 2040
avguw value, value, 0
mullw value, value, count
addw sums, sums, value


# Adds levels of colour, up to white, times levels of transmittance.
.function lfx_orc_sum_open_color
.dest 2 sums guint16
.source 2 color guint16
.source 2 open guint16
.temp 2 value

addusw value, color, color
addusw value, value, value
mulhuw value, value, open
addw sums, sums, value
