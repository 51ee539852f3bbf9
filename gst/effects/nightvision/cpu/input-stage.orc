# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later

# The signal of input-stage.h.

# vision_warmth, in eighths of a level.
.function lfx_orc_warmth_from_rgb
.dest 2 warmth gint16
.source 2 red guint16
.source 2 green guint16
.source 2 blue guint16
.param 2 red_weight
.param 2 green_weight
.param 2 blue_weight
.temp 2 sum
.temp 2 term

mulhsw sum, red, red_weight
mulhsw term, green, green_weight
addw sum, sum, term
mulhsw term, blue, blue_weight
addw warmth, sum, term


.function lfx_orc_warmth_from_chroma
.dest 2 warmth gint16
.source 2 u guint16
.source 2 v guint16
.param 2 u_weight
.param 2 v_weight
.temp 2 sum
.temp 2 term

xorw sum, u, 0x8000
mulhsw sum, sum, u_weight
xorw term, v, 0x8000
mulhsw term, term, v_weight
addw warmth, sum, term


# vision_signal. Warmth beyond the neutral span is limited to 1 and to -2.
.function lfx_orc_sense_infrared
.dest 2 signal guint16
.source 2 luma guint16
.source 2 warmth gint16
.param 2 least_warm
.param 2 least_cold
.param 2 most_loss
.param 2 response
.temp 2 level
.temp 2 value
.temp 2 paler
.temp 2 darker
.temp 2 term

loadw level, luma
loadw value, warmth
subw paler, value, least_warm
maxsw paler, paler, 0
minsw paler, paler, 2047
shlw paler, paler, 5
subusw term, 16384, level
mulhuw paler, paler, term
subw darker, least_cold, value
maxsw darker, darker, 0
minsw darker, darker, 4095
shlw darker, darker, 3
mulhuw term, level, most_loss
minuw darker, darker, term
mulhuw paler, paler, response
mulhuw darker, darker, response
addw level, level, paler
subw signal, level, darker


# Zeroes what has no alpha.
.function lfx_orc_hide
.dest 2 signal guint16
.source 2 alpha guint16
.temp 2 hidden

cmpeqw hidden, alpha, 0
xorw hidden, hidden, 0xffff
andw signal, signal, hidden
