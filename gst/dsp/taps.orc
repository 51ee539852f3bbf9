# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later

# The taps of dsp/convolve.h. A weight is that of the mean of two rows.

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


.function lfx_orc_two_more_taps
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


.function lfx_orc_three_more_taps
.dest 2 out guint16
.source 2 before1 guint16
.source 2 after1 guint16
.source 2 before2 guint16
.source 2 after2 guint16
.source 2 before3 guint16
.source 2 after3 guint16
.param 2 weight1
.param 2 weight2
.param 2 weight3
.temp 2 sum
.temp 2 term

avguw term, before1, after1
mulhuw term, term, weight1
addw sum, term, out
avguw term, before2, after2
mulhuw term, term, weight2
addw sum, sum, term
avguw term, before3, after3
mulhuw term, term, weight3
addw out, sum, term
