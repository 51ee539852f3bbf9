# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later

# Arithmetic on rows of words of any scale. Weights are fractions.

.function lfx_orc_fill
.dest 2 out guint16
.param 2 value

copyw out, value


# For a row that is in the cache, memcpy is slow to start.
.function lfx_orc_copy
.dest 2 out guint16
.source 2 words guint16

copyw out, words


.function lfx_orc_scale
.dest 2 out guint16
.source 2 words guint16
.param 2 weight

mulhuw out, words, weight


# The gain is a whole number.
.function lfx_orc_multiply
.dest 2 out guint16
.source 2 words guint16
.source 2 weights guint16
.param 2 gain
.temp 2 value

mullw value, words, gain
mulhuw out, value, weights


.function lfx_orc_lerp
.dest 2 out guint16
.source 2 a guint16
.source 2 b guint16
.param 2 toward_b
.temp 2 term
.temp 2 sum

loadw sum, a
mulhuw term, sum, toward_b
subw sum, sum, term
mulhuw term, b, toward_b
addw out, sum, term


# out = sums + weight (a + b), where the weight is at most a half.
.function lfx_orc_accumulate
.dest 2 out guint16
.source 2 sums guint16
.source 2 a guint16
.source 2 b guint16
.param 2 twice_weight
.temp 2 mean

avguw mean, a, b
mulhuw mean, mean, twice_weight
addusw out, sums, mean


.function lfx_orc_halve
.dest 2 out guint16
.source 4 pairs guint16
.temp 2 even
.temp 2 odd

splitlw odd, even, pairs
avguw out, even, odd


# The mean of each square of four.
.function lfx_orc_halve_both_ways
.dest 2 out guint16
.source 4 upper guint16
.source 4 lower guint16
.temp 4 pairs
.temp 2 even
.temp 2 odd

x2 avguw pairs, upper, lower
splitlw odd, even, pairs
avguw out, even, odd


# Two words for each, 3/4 of it and 1/4 of the nearer neighbour.
.function lfx_orc_enlarge
.dest 4 pairs guint16
.source 2 before guint16
.source 2 words guint16
.source 2 after guint16
.temp 2 center
.temp 2 left
.temp 2 right

loadw center, words
avguw left, before, center
avguw left, left, center
avguw right, after, center
avguw right, right, center
mergewl pairs, left, right


.function lfx_orc_interleave
.dest 4 pairs guint16
.source 2 even guint16
.source 2 odd guint16

mergewl pairs, even, odd


.function lfx_orc_deinterleave
.dest 2 even guint16
.dest 2 odd guint16
.source 4 pairs guint16 # streamed

splitlw odd, even, pairs


.function lfx_orc_add_ints
.dest 4 sums gint32
.source 4 terms gint32

addl sums, sums, terms


# out = words + up - down, saturating at each step
.function lfx_orc_offset
.dest 2 out guint16
.source 2 words guint16
.param 2 up
.param 2 down
.temp 2 value

addusw value, words, up
subusw out, value, down
