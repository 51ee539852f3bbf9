# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later

# From the rays of each light to rows of light. A row of the shading map lies
# between an upper and a lower one. ramp.h explains the smoothstep.

.function lfx_orc_grain
.dest 2 light guint16
.source 2 columns guint16
.source 1 random guint8
.param 2 row
.param 2 strength
.const 2 ones 0xffff
.temp 2 t
.temp 2 rest

addusw t, columns, row
xorw rest, t, ones
mulhuw t, t, t
mulhuw rest, rest, t
addusw t, t, rest
addusw t, t, rest
mergebw rest, random, random
mulhuw rest, rest, strength
mulhuw t, t, rest
mulhuw t, t, light
subw light, light, t


.function lfx_orc_least_ramp
.dest 2 out guint16
.source 2 first guint16
.source 2 second guint16
.param 2 first_row
.param 2 second_row
.temp 2 t
.temp 2 other

addusw t, first, first_row
addusw other, second, second_row
minuw out, t, other


.function lfx_orc_grain_shares
.dest 2 shares guint16
.source 2 columns guint16
.source 2 light guint16
.param 2 row
.param 2 strength
.param 2 flattening
.const 2 ones 0xffff
.temp 2 t
.temp 2 rest

addusw t, columns, row
xorw rest, t, ones
mulhuw t, t, t
mulhuw rest, rest, t
addusw t, t, rest
addusw t, t, rest
mulhuw rest, light, flattening
subusw rest, strength, rest
mulhuw shares, t, rest


# The gain is a whole number, and the limit keeps the product in a word.
.function lfx_orc_take_haze
.dest 2 rays guint16
.source 2 upper guint16
.source 2 lower guint16
.param 2 from_upper
.param 2 from_lower
.param 2 limit
.param 2 gain
.temp 2 t
.temp 2 term

mulhuw t, upper, from_upper
mulhuw term, lower, from_lower
addw t, t, term
subusw t, rays, t
minuw t, t, limit
mullw rays, t, gain


.function lfx_orc_add_tinted
.dest 2 light guint16
.source 2 earlier guint16
.source 2 shafts guint16
.source 2 upper guint16
.source 2 lower guint16
.param 2 from_upper
.param 2 from_lower
.temp 2 t
.temp 2 term

mulhuw t, upper, from_upper
mulhuw term, lower, from_lower
addw t, t, term
mulhuw t, t, shafts
addusw light, earlier, t


# The same, and then a gain and godrays_shoulder.
.function lfx_orc_expose_tinted
.dest 2 light guint16
.source 2 earlier guint16
.source 2 shafts guint16
.source 2 upper guint16
.source 2 lower guint16
.param 2 from_upper
.param 2 from_lower
.param 2 limit
.param 2 gain
.temp 2 t
.temp 2 term

mulhuw t, upper, from_upper
mulhuw term, lower, from_lower
addw t, t, term
mulhuw t, t, shafts
addusw t, earlier, t
minuw t, t, limit
mullw t, t, gain
xorw t, t, 0xffff
mulhuw t, t, t
mulhuw t, t, t
shruw t, t, 2
subusw light, 16383, t


# Levels of up to 1, through a straight ramp.
.function lfx_orc_limit_light
.dest 2 levels guint16
.source 2 light guint16
.param 2 width
.param 2 gain
.param 2 gain_fraction
.temp 2 t
.temp 2 rest

minuw t, light, width
mulhuw rest, t, gain_fraction
mullw t, t, gain
addusw t, t, rest
addusw t, t, 2
mulhuw levels, t, 16385


# Limited to the 15 bits that resampling takes, which is twice white at least.
.function lfx_orc_lerp_light
.dest 2 out guint16
.source 2 upper guint16
.source 2 lower guint16
.param 2 toward_lower
.temp 2 t
.temp 2 term

mulhuw term, upper, toward_lower
mulhuw t, lower, toward_lower
subw t, t, term
addw t, t, upper
minuw out, t, 0x7fff
