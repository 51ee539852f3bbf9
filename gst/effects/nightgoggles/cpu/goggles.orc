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


# The same for a grey picture, for all three channels.
.function lfx_orc_tint_grey
.dest 2 red guint16
.dest 2 green guint16
.dest 2 blue guint16
.source 2 grey guint16
.param 2 red_weight
.param 2 green_weight
.param 2 blue_weight
.param 2 red_offset
.param 2 green_offset
.param 2 blue_offset
.temp 2 value
.temp 2 term

loadw value, grey
mulhuw term, value, red_weight
addusw red, term, red_offset
mulhuw term, value, green_weight
addusw green, term, green_offset
mulhuw term, value, blue_weight
addusw blue, term, blue_offset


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


# The same for the three channels of a row that needs no lerp.
.function lfx_orc_show_row
.dest 2 red guint16
.dest 2 green guint16
.dest 2 blue guint16
.source 2 red_view guint16
.source 2 green_view guint16
.source 2 blue_view guint16
.param 2 white
.param 2 factor
.temp 2 value

minuw value, red_view, white
mullw red, value, factor
minuw value, green_view, white
mullw green, value, factor
minuw value, blue_view, white
mullw blue, value, factor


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
.param 2 top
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
addusw sum, sum, term
minuw levels, sum, top


# The same for the three channels of a row of cells, which needs no lerp and no clamp.
.function lfx_orc_show_rim_of_cells
.dest 2 red guint16
.dest 2 green guint16
.dest 2 blue guint16
.source 2 red_view guint16
.source 2 green_view guint16
.source 2 blue_view guint16
.source 2 inside guint16
.param 2 red_border
.param 2 green_border
.param 2 blue_border
.temp 2 share
.temp 2 rest
.temp 2 sum
.temp 2 term

loadw share, inside
xorw rest, share, 0xffff
mulhuw sum, red_view, share
mulhuw term, rest, red_border
addusw red, sum, term
mulhuw sum, green_view, share
mulhuw term, rest, green_border
addusw green, sum, term
mulhuw sum, blue_view, share
mulhuw term, rest, blue_border
addusw blue, sum, term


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


# The clamped view's U and V, as codes. The factors are those of writer.h.
.function lfx_orc_chroma_of_view
.dest 2 u guint16
.dest 2 v guint16
.source 2 red guint16
.source 2 green guint16
.source 2 blue guint16
.param 2 white
.param 2 shift
.param 2 u_red
.param 2 v_blue
.param 2 half
.temp 2 grey
.temp 2 redder
.temp 2 bluer
.temp 2 sum
.temp 2 term

minuw grey, green, white
minuw redder, red, white
subw redder, redder, grey
shlw redder, redder, shift
minuw bluer, blue, white
subw bluer, bluer, grey
shlw bluer, bluer, shift
mulhsw sum, redder, u_red
mulhsw term, bluer, half
addw sum, sum, term
addw sum, sum, sum
addw u, sum, 0x2002
mulhsw sum, redder, half
mulhsw term, bluer, v_blue
addw sum, sum, term
addw sum, sum, sum
addw v, sum, 0x2002


# Its luma, and which channels it clamps, as cell-luma.h has them.
.function lfx_orc_luma_of_view
.dest 2 luma guint16
.source 2 red guint16
.source 2 green guint16
.source 2 blue guint16
.param 2 white
.param 2 red_weight
.param 2 green_weight
.param 2 blue_weight
.param 2 offset
.temp 2 value
.temp 2 sum
.temp 2 bit
.temp 2 bits

minuw value, red, white
cmpeqw bits, value, white
mulhuw value, value, red_weight
addw sum, value, offset
minuw value, green, white
cmpeqw bit, value, white
addw bits, bits, bits
addw bits, bits, bit
mulhuw value, value, green_weight
addw sum, sum, value
minuw value, blue, white
cmpeqw bit, value, white
addw bits, bits, bits
addw bits, bits, bit
mulhuw value, value, blue_weight
addw sum, sum, value
shlw sum, sum, 3
subw luma, sum, bits
