# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later

# Blurring, and drawing what was blurred. kernels.h has the contracts.

.function lfx_orc_widen
.dest 2 words guint16
.source 1 bytes guint8
.temp 2 value

convubw value, bytes
shlw words, value, 8


.function lfx_orc_add_blocks
.dest 2 out guint16
.source 2 sums guint16
.source 2 upper guint8
.source 2 lower guint8
.param 2 weight
.const 2 low_byte 0xff
.temp 2 sum
.temp 2 term

andw sum, upper, low_byte
shruw term, upper, 8
addw sum, sum, term
andw term, lower, low_byte
addw sum, sum, term
shruw term, lower, 8
addw sum, sum, term
mullw sum, sum, weight
addw out, sum, sums


.function lfx_orc_halve
.dest 2 out guint16
.source 4 pairs guint16
.temp 2 even
.temp 2 odd

splitlw odd, even, pairs
avguw out, even, odd


.function lfx_orc_first_taps
.dest 2 out guint16
.source 2 center guint16
.source 2 before1 guint16
.source 2 after1 guint16
.source 2 before2 guint16
.source 2 after2 guint16
.source 2 before3 guint16
.source 2 after3 guint16
.param 2 weight0
.param 2 weight1
.param 2 weight2
.param 2 weight3
.temp 2 sum
.temp 2 term

mulhuw sum, center, weight0
avguw term, before1, after1
mulhuw term, term, weight1
addw sum, sum, term
avguw term, before2, after2
mulhuw term, term, weight2
addw sum, sum, term
avguw term, before3, after3
mulhuw term, term, weight3
addw out, sum, term


.function lfx_orc_more_taps
.dest 2 out guint16
.source 2 before1 guint16
.source 2 after1 guint16
.source 2 before2 guint16
.source 2 after2 guint16
.param 2 weight1
.param 2 weight2
.temp 2 sum
.temp 2 term

avguw term, before1, after1
mulhuw term, term, weight1
addw sum, term, out
avguw term, before2, after2
mulhuw term, term, weight2
addw out, sum, term


.function lfx_orc_double
.dest 4 pairs guint16
.source 2 before guint16
.source 2 center guint16
.source 2 after guint16
.temp 2 left
.temp 2 right

avguw left, before, center
avguw left, left, center
avguw right, after, center
avguw right, right, center
mergewl pairs, left, right


.function lfx_orc_tint
.dest 2 out guint16
.source 2 red guint16
.source 2 green guint16
.source 2 blue guint16
.param 2 kr
.param 2 kg
.param 2 kb
.param 2 offset
.temp 2 sum
.temp 2 term

mulhuw term, red, kr
addusw sum, term, offset
mulhuw term, green, kg
addusw sum, sum, term
mulhuw term, blue, kb
addusw out, sum, term


.function lfx_orc_draw_rows
.dest 1 bytes guint8
.source 2 a guint16
.source 2 b guint16
.param 2 toward_b
.param 2 scale
.const 2 zero 0
.temp 2 term
.temp 2 sum

mulhuw term, a, toward_b
subw sum, a, term
mulhuw term, b, toward_b
addw sum, sum, term
mulhuw sum, sum, scale
avguw sum, sum, zero
convsuswb bytes, sum


.function lfx_orc_draw_rows_masked
.dest 1 bytes guint8
.source 2 a guint16
.source 2 b guint16
.source 2 mask guint16
.param 2 toward_b
.param 2 scale
.temp 2 term
.temp 2 sum

mulhuw term, a, toward_b
subw sum, a, term
mulhuw term, b, toward_b
addw sum, sum, term
mulhuw sum, sum, mask
mulhuw sum, sum, scale
convubw term, bytes
addw term, term, term
addusw sum, sum, term
mulhuw term, term, mask
subw sum, sum, term
# Not avguw, whose backup GCC 12 vectorises as signed on aarch64.
addusw sum, sum, 1
shruw sum, sum, 1
convsuswb bytes, sum
