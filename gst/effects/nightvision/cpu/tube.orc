# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later

# The exposure of exposure.h, and the shading of tone-curve.h.

# values = values alpha, with alpha as a level
.function lfx_orc_weigh_by_alpha
.dest 2 values guint16
.source 2 alpha guint16
.temp 2 share

shlw share, alpha, 1
addusw share, share, share
mulhuw values, values, share


# The decay is a fraction of twice the trail.
.function lfx_orc_persist
.dest 2 trail guint16 # streamed
.source 2 light guint16
.param 2 decay
.temp 2 faded

shlw faded, trail, 1
mulhuw faded, faded, decay
maxsw trail, faded, light


# root = vignette grain, and lit = light root, in half levels. The factor on
# the light is a fraction times a whole number.
.function lfx_orc_apply_root
.dest 2 lit guint16
.dest 2 root guint16
.source 2 light guint16
.source 2 nearer guint16
.source 2 other guint16
.source 2 grain guint16
.param 2 toward
.param 2 fraction
.param 2 most
.param 2 whole
.temp 2 product
.temp 2 value

loadw value, nearer
subw product, other, value
mulhsw product, product, toward
addw product, product, value
mulhuw product, product, grain
storew root, product
shlw value, light, 1
mulhuw value, value, fraction
mulhuw value, value, product
minuw value, value, most
mullw lit, value, whole


# x = min (lit + offset root, 1), times a cubic in x - 1/2 whose coefficients
# are levels.
.function lfx_orc_raise
.dest 2 levels guint16
.source 2 lit guint16
.source 2 root guint16
.param 2 offset
.param 2 cubic
.param 2 quadratic
.param 2 linear
.param 2 constant
.temp 2 x
.temp 2 centered
.temp 2 value

mulhuw x, root, offset
addw x, x, lit
minuw x, x, 8191
shlw x, x, 3
xorw centered, x, 0x8000
mulhsw value, centered, cubic
addssw value, value, quadratic
mulhsw value, value, centered
addw value, value, linear
mulhsw value, value, centered
addw value, value, constant
maxsw value, value, 0
mulhuw levels, value, x


# The same where the cubic is x itself, for three channels at once.
.function lfx_orc_square
.dest 2 red guint16
.dest 2 green guint16
.dest 2 blue guint16
.source 2 lit guint16
.source 2 root guint16
.param 2 red_offset
.param 2 green_offset
.param 2 blue_offset
.temp 2 shared_lit
.temp 2 shared_root
.temp 2 x

loadw shared_lit, lit
loadw shared_root, root
mulhuw x, shared_root, red_offset
addw x, x, shared_lit
minuw x, x, 8192
shlw x, x, 2
mulhuw red, x, x
mulhuw x, shared_root, green_offset
addw x, x, shared_lit
minuw x, x, 8192
shlw x, x, 2
mulhuw green, x, x
mulhuw x, shared_root, blue_offset
addw x, x, shared_lit
minuw x, x, 8192
shlw x, x, 2
mulhuw blue, x, x


# What is drawn goes to the input as its share, a fraction, goes to 0.
.function lfx_orc_mix_by_shares
.dest 2 drawn guint16
.source 2 input guint16
.source 2 shares guint16
.temp 2 kept
.temp 2 term

mulhuw term, input, shares
subw kept, input, term
mulhuw term, drawn, shares
addw drawn, kept, term
