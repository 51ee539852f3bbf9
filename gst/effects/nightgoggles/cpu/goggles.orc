# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later

# The view of view.h, and the rim of the lens. Inside and cover are fractions.

.function lfx_orc_tint
.dest 2 out guint16
.source 2 red guint16
.source 2 green guint16
.source 2 blue guint16
.param 2 red_weight
.param 2 green_weight
.param 2 blue_weight
.param 2 offset
.temp 2 sum
.temp 2 term

mulhuw term, red, red_weight
addusw sum, term, offset
mulhuw term, green, green_weight
addusw sum, sum, term
mulhuw term, blue, blue_weight
addusw out, sum, term


# levels = min (lerp (upper, lower), white) factor
.function lfx_orc_show_view
.dest 2 levels guint16
.source 2 upper guint16
.source 2 lower guint16
.param 2 toward_lower
.param 2 white
.param 2 factor
.temp 2 term
.temp 2 sum

loadw sum, upper
mulhuw term, sum, toward_lower
subw sum, sum, term
mulhuw term, lower, toward_lower
addw sum, sum, term
minuw sum, sum, white
mullw levels, sum, factor


# The same for a row that needs no lerp.
.function lfx_orc_show_row
.dest 2 levels guint16
.source 2 view guint16
.param 2 white
.param 2 factor
.temp 2 value

minuw value, view, white
mullw levels, value, factor


# As show_view, faded into the border before the clamp.
.function lfx_orc_show_rim
.dest 2 levels guint16
.source 2 upper guint16
.source 2 lower guint16
.source 2 inside guint16
.param 2 toward_lower
.param 2 white
.param 2 factor
.param 2 border
.temp 2 share
.temp 2 term
.temp 2 sum

loadw sum, upper
mulhuw term, sum, toward_lower
subw sum, sum, term
mulhuw term, lower, toward_lower
addw sum, sum, term
loadw share, inside
mulhuw sum, sum, share
minuw sum, sum, white
mullw sum, sum, factor
xorw share, share, 0xffff
mulhuw term, share, border
addw sum, sum, term
minuw levels, sum, 16384


# out = (weight (1 - inside)) xor invert
.function lfx_orc_weigh_outside
.dest 2 out guint16
.source 2 inside guint16
.param 2 weight
.param 2 invert
.temp 2 share

xorw share, inside, 0xffff
mulhuw share, share, weight
xorw out, share, invert


# Keeps levels to what the uncovered share of the input leaves under white.
.function lfx_orc_leave_room
.dest 2 levels guint16
.source 2 input guint16
.source 2 cover guint16
.temp 2 share
.temp 2 value

xorw share, cover, 0xffff
minsw value, input, 16384
mulhuw value, value, share
subw value, 16384, value
minsw levels, levels, value


# As tint, for weights over 1.
.function lfx_orc_tint_steeply
.dest 2 out guint16
.source 2 red guint16
.source 2 green guint16
.source 2 blue guint16
.floatparam 4 red_weight
.floatparam 4 green_weight
.floatparam 4 blue_weight
.floatparam 4 offset
.temp 4 sum
.temp 4 term

convuwl term, red
convlf term, term
mulf term, term, red_weight
addf sum, term, offset
convuwl term, green
convlf term, term
mulf term, term, green_weight
addf sum, sum, term
convuwl term, blue
convlf term, term
mulf term, term, blue_weight
addf sum, sum, term
convfl sum, sum
convsuslw out, sum
