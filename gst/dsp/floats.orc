# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later

# For values whose range 16 bits cannot hold.

.function lfx_orc_floats_from_words
.dest 4 out float
.source 2 words guint16
.floatparam 4 slope
.floatparam 4 base
.temp 4 value

convuwl value, words
convlf value, value
mulf value, value, slope
addf out, value, base


# out = floats (slope words + base)
.function lfx_orc_floats_times_words
.dest 4 out float
.source 4 floats float
.source 2 words guint16
.floatparam 4 slope
.floatparam 4 base
.temp 4 value

convuwl value, words
convlf value, value
mulf value, value, slope
addf value, value, base
mulf out, floats, value


# See dsp/power.h. Read as an integer, a float is its own logarithm but for a
# bulge in each octave. A cubic takes that away, and another puts it back.
.function lfx_orc_power
.dest 2 out guint16
.source 4 floats float
.floatparam 4 exponent # from 0.4 to 0.5
.floatparam 4 bias # from 6.2e8 to 6.8e8
.param 4 least
.const 4 mantissa 0x007fffff
.const 4 log_slope 0xa7230a91
.const 4 log_base 0x335881cb
.const 4 exp_slope 0x26a24b29
.const 4 exp_base 0x331bb44a
.temp 4 bits
.temp 4 shows
.temp 4 into
.temp 4 rest
.temp 4 bulge

loadl bits, floats
cmpgtsl shows, bits, least
andl into, bits, mantissa
xorl rest, into, mantissa
convlf into, into
convlf rest, rest
mulf bulge, into, log_slope
addf bulge, bulge, log_base
mulf bulge, bulge, into
mulf bulge, bulge, rest
convlf bits, bits
addf bits, bits, bulge
mulf bits, bits, exponent
addf bits, bits, bias
convfl bits, bits
andl into, bits, mantissa
xorl rest, into, mantissa
convlf into, into
convlf rest, rest
mulf bulge, into, exp_slope
addf bulge, bulge, exp_base
mulf bulge, bulge, into
mulf bulge, bulge, rest
convfl bulge, bulge
subl bits, bits, bulge
maxsl bits, bits, mantissa
convfl bits, bits
andl bits, bits, shows
convsuslw out, bits
