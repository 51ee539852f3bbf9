# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later

# The rows of cell-light.h.

# The gain is a whole number and a fraction.
.function lfx_orc_take
.dest 2 levels guint16
.source 2 light guint16
.param 2 most
.param 2 whole
.param 2 fraction
.temp 2 value
.temp 2 part

minuw value, light, most
mulhuw part, value, fraction
mullw value, value, whole
addw levels, value, part


.function lfx_orc_weigh
.dest 2 brightness guint16
.source 2 red guint16
.source 2 green guint16
.source 2 blue guint16
.param 2 red_weight
.param 2 green_weight
.param 2 blue_weight
.temp 2 sum
.temp 2 term

mulhuw sum, red, red_weight
mulhuw term, green, green_weight
addw sum, sum, term
mulhuw term, blue, blue_weight
addw brightness, sum, term


# A pixel is 3/4 of its cell and 1/4 of the nearer neighbour.
.function lfx_orc_approach
.dest 2 out guint16
.source 2 own guint16
.source 2 neighbour guint16
.temp 2 center
.temp 2 value

loadw center, own
avguw value, neighbour, center
avguw out, value, center


.function lfx_orc_approach_both
.dest 2 left guint16
.dest 2 right guint16
.source 2 before guint16
.source 2 own guint16
.source 2 after guint16
.temp 2 center
.temp 2 value

loadw center, own
avguw value, before, center
avguw left, value, center
avguw value, after, center
avguw right, value, center


# Both pixels of each cell, less their grain.
.function lfx_orc_widen
.dest 4 pairs guint16
.source 2 before guint16
.source 2 own guint16
.source 2 after guint16
.source 2 grain guint16
.source 2 random guint8
.temp 2 center
.temp 2 most_lost
.temp 2 bytes
.temp 2 lost
.temp 2 left
.temp 2 right

loadw center, own
loadw bytes, random
mulhuw most_lost, center, grain
avguw left, before, center
avguw left, left, center
shlw lost, bytes, 8
mulhuw lost, lost, most_lost
subusw left, left, lost
avguw right, after, center
avguw right, right, center
mulhuw lost, bytes, most_lost
subusw right, right, lost
mergewl pairs, left, right
