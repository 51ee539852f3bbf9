# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later

# Running sums along rays. ramp.h explains the smoothstep.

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


# In these two the ramp is straight, and gives godrays_outward.
.function lfx_orc_blend_core
.dest 2 samples guint16
.source 2 spread guint16
.param 2 core
.param 2 definition
.param 2 width
.param 2 gain
.param 2 gain_fraction
.temp 2 t
.temp 2 rest

minuw t, spread, width
mulhuw rest, t, gain_fraction
mullw t, t, gain
addusw t, t, rest
xorw t, t, 0xffff
mulhuw t, t, definition
mulhuw rest, samples, t
mulhuw t, t, core
subw t, t, rest
addw samples, samples, t


.function lfx_orc_grow_pattern
.dest 2 out guint16
.source 2 spread guint16
.source 2 inner guint16
.source 2 outer guint16
.param 2 width
.param 2 gain
.param 2 gain_fraction
.temp 2 t
.temp 2 rest

minuw t, spread, width
mulhuw rest, t, gain_fraction
mullw t, t, gain
addusw t, t, rest
mulhuw rest, inner, t
mulhuw t, outer, t
subw t, t, rest
addw out, inner, t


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


# The mean of a window, which `lead` then joins.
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


# The same, but that `after` first leaves the sums.
.function lfx_orc_sliding_mean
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

convuwl wide, after
subl old, sums, wide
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


# The factors are levels under 2.
.function lfx_orc_modulate
.dest 2 mean guint16
.source 2 factors guint16
.temp 2 value
.temp 2 factor

addw value, mean, mean
addw factor, factors, factors
mulhuw mean, value, factor
