# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later

# An intensifier tube's exposure and tone. kernels.h has the contracts.

.function lfx_orc_excess
.dest 1 bytes guint8
.source 2 levels guint16
.param 2 threshold
.param 2 gain
.temp 2 value

subusw value, levels, threshold
mulhuw value, value, gain
convsuswb bytes, value


.function lfx_orc_expose
.dest 2 levels guint16
.source 2 a guint16
.source 2 b guint16
.param 2 own_weight
.param 2 a_weight
.param 2 b_weight
.temp 2 sum
.temp 2 term

mulhuw sum, levels, own_weight
mulhuw term, a, a_weight
addw sum, sum, term
mulhuw term, b, b_weight
addw levels, sum, term


.function lfx_orc_persist
.dest 2 trail guint16
.source 2 levels guint16
.param 2 decay
.temp 2 faded

mulhuw faded, trail, decay
maxsw trail, faded, levels


.function lfx_orc_veil_roots
.dest 2 roots guint16
.source 1 noise guint8
.const 2 zero 0
.temp 2 line
.temp 2 grain

maxsw line, roots, zero
shlw line, line, 2
mergebw grain, noise, noise
mulhuw roots, line, grain


.function lfx_orc_shade_square
.dest 1 bytes guint8
.source 2 levels guint16
.source 2 roots guint16
.param 2 gain
.param 2 offset
.const 2 past_white 4095
.const 2 zero 0
.temp 2 value

addw value, levels, levels
mulhuw value, value, gain
addw value, value, offset
mulhuw value, value, roots
minuw value, value, past_white
addw value, value, value
mulhuw value, value, value
avguw value, value, zero
convsuswb bytes, value


# At other contrasts the tone can be millions of times white before a layer
# brings it back, which 16 bits cannot hold. These veils are floating point.
.function lfx_orc_veil
.dest 4 veil float
.source 1 noise guint8
.floatparam 4 least
.floatparam 4 quadratic
.floatparam 4 cubic
.floatparam 4 base
.floatparam 4 slope
.const 4 zero 0
.const 4 one 0x3f800000
.temp 2 word
.temp 4 t
.temp 4 shade
.temp 4 value

# As integers, floats of either sign clamp to 0 and 1 all the same.
maxsl t, veil, zero
minsl t, t, one
mulf shade, t, cubic
addf shade, shade, quadratic
mulf shade, shade, t
mulf shade, shade, t
addf shade, shade, least
convubw word, noise
convuwl value, word
convlf value, value
mulf value, value, slope
addf value, value, base
mulf veil, shade, value


.function lfx_orc_veil_by_levels
.dest 4 out float
.source 4 veil float
.source 2 levels guint16
.floatparam 4 base
.floatparam 4 slope
.temp 4 value

convuwl value, levels
convlf value, value
mulf value, value, slope
addf value, value, base
mulf out, veil, value
