# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later

# Transmittance, and running sums along rays.
#
# Four kernels hold a smoothstep: t^2 + 2 t^2 (1 - t), with 1 as 0xffff.

# override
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
convsuswb bytes, t


# override
.function lfx_orc_ramp_to_words
.dest 2 out guint16
.source 2 levels guint16
.param 2 lift
.param 2 start
.param 2 width
.param 2 gain
.param 2 gain_fraction
.param 2 invert
.const 2 ones 0xffff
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
xorw t, t, invert
addusw t, t, 2
mulhuw out, t, 16321


# override
.function lfx_orc_open_to_bytes
.dest 1 bytes guint8
.source 2 levels guint16
.param 2 invert
.temp 2 value

minsw value, levels, 16384
mulhuw value, value, 2040
avguw value, value, 0
xorw value, value, invert
convsuswb bytes, value


# override
.function lfx_orc_open_to_words
.dest 2 out guint16
.source 2 levels guint16
.param 2 sign
.param 2 base
.temp 2 value

minsw value, levels, 16384
mullw value, value, sign
addw value, value, base
mulhuw out, value, 0xff00


# override
.function lfx_orc_blocked_from_bytes
.dest 2 levels guint16
.source 1 bytes guint8
.temp 2 value

mergebw value, bytes, bytes
xorw value, value, 0xffff
mulhuw levels, value, 16385


# override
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


# override
.function lfx_orc_add_to_sums
.dest 4 sums gint32
.source 2 samples guint16
.temp 4 term

convuwl term, samples
addl sums, sums, term


# override
.function lfx_orc_take_from_sums
.dest 4 sums gint32
.source 2 samples guint16
.temp 4 term

convuwl term, samples
subl sums, sums, term


# override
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


# override
.function lfx_orc_grain
.dest 2 light guint16
.source 2 columns guint16
.source 2 loss guint16
.param 2 row
.const 2 ones 0xffff
.temp 2 t
.temp 2 rest

addusw t, columns, row
xorw rest, t, ones
mulhuw t, t, t
mulhuw rest, rest, t
addusw t, t, rest
addusw t, t, rest
mulhuw t, t, loss
mulhuw t, t, light
subw light, light, t


.function lfx_orc_blocked_from_words
.dest 2 levels guint16
.source 2 words guint16
.temp 2 value

subusw value, 16320, words
shlw value, value, 2
mulhuw levels, value, 16449


# levels = min (8 gain light, 1)
# override
.function lfx_orc_show_light
.dest 2 levels guint16
.source 2 light guint16
.param 2 gain
.temp 2 value

shlw value, light, 1
mulhuw value, value, gain
minuw value, value, 4096
shlw levels, value, 2
