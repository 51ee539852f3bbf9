# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later

# Running sums along rays, and adding their light. kernels.h has the contracts.
#
# Three kernels hold a smoothstep: t^2 + 2 t^2 (1 - t), with 1 as 0xffff.

.function lfx_orc_ramp_to_bytes
.dest 1 bytes guint8
.source 2 levels guint16
.param 2 lift
.param 2 start
.param 2 width
.param 2 gain
.param 2 gain_fraction
.param 2 invert
.const 2 ones 0xffff
.const 2 half_steps 510
.const 2 zero 0
.temp 2 t
.temp 2 rest

addw t, levels, lift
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
convwb bytes, t


.function lfx_orc_weigh_by_disc
.dest 2 samples guint16
.source 2 spread guint16
.param 2 distance
.param 2 rim
.param 2 width
.param 2 gain
.param 2 gain_fraction
.const 2 ones 0xffff
.temp 2 t
.temp 2 rest

mulhuw rest, spread, distance
subusw t, rim, rest
minuw t, t, width
mulhuw rest, t, gain_fraction
mullw t, t, gain
addusw t, t, rest
xorw rest, t, ones
mulhuw t, t, t
mulhuw rest, rest, t
addusw t, t, rest
addusw t, t, rest
mulhuw samples, samples, t


.function lfx_orc_add_to_sums
.dest 4 sums gint32
.source 2 samples guint16
.temp 4 term

convuwl term, samples
addl sums, sums, term


.function lfx_orc_take_from_sums
.dest 4 sums gint32
.source 2 samples guint16
.temp 4 term

convuwl term, samples
subl sums, sums, term


.function lfx_orc_window_mean
.dest 2 mean guint16
.dest 4 sums gint32
.source 2 lead guint16
.source 2 before guint16
.source 2 after guint16
.param 2 lead_weight
.param 2 before_weight
.param 2 after_weight
.floatparam 4 sum_weight
.temp 4 wide
.temp 4 old
.temp 2 sum
.temp 2 term

loadl old, sums
convlf wide, old
mulf wide, wide, sum_weight
convfl wide, wide
convssslw sum, wide
mulhuw term, lead, lead_weight
addw sum, sum, term
mulhuw term, before, before_weight
addw sum, sum, term
mulhuw term, after, after_weight
addw mean, sum, term
convuwl wide, lead
addl sums, old, wide


.function lfx_orc_modulate
.dest 2 out guint16
.source 2 light guint16
.source 2 levels guint16
.param 2 gain
.temp 2 value

mullw value, light, gain
mulhuw out, value, levels


.function lfx_orc_grain
.dest 2 light guint16
.source 2 columns guint16
.source 1 noise guint8
.param 2 row
.param 2 amount
.const 2 ones 0xffff
.temp 2 t
.temp 2 rest

addusw t, columns, row
xorw rest, t, ones
mulhuw t, t, t
mulhuw rest, rest, t
addusw t, t, rest
addusw t, t, rest
convubw rest, noise
mullw rest, rest, amount
mulhuw t, t, rest
mulhuw t, t, light
subw light, light, t


.function lfx_orc_add_light
.dest 1 bytes guint8
.source 2 light guint16
.param 2 gain
.const 2 half 4
.temp 2 value
.temp 1 added

mulhuw value, light, gain
addw value, value, half
shruw value, value, 3
convsuswb added, value
addusb bytes, bytes, added


.function lfx_orc_screen_light
.dest 1 bytes guint8
.source 2 light guint16
.param 2 gain
.const 2 white 2040
.const 2 top 255
.const 2 by_255 257
.const 2 half 4
.temp 2 value
.temp 2 room
.temp 2 input

mulhuw value, light, gain
minsw value, value, white
convubw input, bytes
xorw room, input, top
mullw room, room, by_255
mulhuw value, value, room
addw value, value, half
shruw value, value, 3
addw value, value, input
convwb bytes, value


.function lfx_orc_invert
.dest 1 out guint8
.source 1 bytes guint8
.const 1 ones 0xff

xorb out, bytes, ones
