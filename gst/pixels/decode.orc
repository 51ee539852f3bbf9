# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later

# From a frame's samples to words, and from those to levels.

.function lfx_orc_words_from_bytes
.dest 2 words guint16
.source 1 bytes guint8 # streamed
.temp 2 value

convubw value, bytes
shlw words, value, 8


.function lfx_orc_words_from_pairs
.dest 2 even guint16
.dest 2 odd guint16
.source 2 pairs guint8 # streamed
.temp 2 both

loadw both, pairs
shlw even, both, 8
andw odd, both, 0xff00


.function lfx_orc_words_from_packed32
.dest 2 first guint16
.dest 2 second guint16
.dest 2 third guint16
.dest 2 fourth guint16
.source 4 packed32 guint8 # streamed
.temp 2 low
.temp 2 high

splitlw high, low, packed32
shlw first, low, 8
andw second, low, 0xff00
shlw third, high, 8
andw fourth, high, 0xff00


# The mean of each square of four.
.function lfx_orc_words_from_squares
.dest 2 words guint16
.source 2 upper guint8 # streamed
.source 2 lower guint8 # streamed
.temp 2 pair
.temp 2 sum
.temp 2 term

loadw pair, upper
andw sum, pair, 0xff
shruw term, pair, 8
addw sum, sum, term
loadw pair, lower
andw term, pair, 0xff
addw sum, sum, term
shruw term, pair, 8
addw sum, sum, term
shlw words, sum, 6


.function lfx_orc_lift_words
.dest 2 words guint16
.source 2 samples guint16
.param 2 factor

mullw words, samples, factor


.function lfx_orc_swap_bytes
.dest 2 words guint16
.source 2 samples guint16

swapw words, samples


.function lfx_orc_levels_from_words
.dest 2 levels guint16
.source 2 words guint16 # streamed
.param 2 black
.param 2 range
.param 2 gain
.temp 2 value

subusw value, words, black
minuw value, value, range
mulhuw levels, value, gain


.function lfx_orc_levels_from_bytes
.dest 2 levels guint16
.source 1 bytes guint8 # streamed
.param 2 black
.param 2 range
.param 2 gain
.temp 2 value

convubw value, bytes
shlw value, value, 8
subusw value, value, black
minuw value, value, range
mulhuw levels, value, gain


# The same for one byte of each pair, which the factor moves to the top.
.function lfx_orc_levels_from_pairs
.dest 2 levels guint16
.source 2 pairs guint8 # streamed
.param 2 factor
.param 2 black
.param 2 range
.param 2 gain
.temp 2 value

mullw value, pairs, factor
andw value, value, 0xff00
subusw value, value, black
minuw value, value, range
mulhuw levels, value, gain


# Half the weighted sum of a pixel's bytes. Each parameter holds two weights: of
# bytes 0 and 2, and of bytes 1 and 3.
.function lfx_orc_levels_from_packed32
.dest 2 levels guint16
.source 4 packed32 guint8 # streamed
.param 4 even_weights
.param 4 odd_weights
.const 4 odd_bytes 0xff00ff00
.temp 4 even_pair
.temp 4 odd_pair
.temp 4 even
.temp 4 odd
.temp 2 low
.temp 2 high

loadl odd, packed32
x2 shlw even, odd, 8
andl odd, odd, odd_bytes
loadpl even_pair, even_weights
x2 mulhuw even, even, even_pair
loadpl odd_pair, odd_weights
x2 mulhuw odd, odd, odd_pair
x2 addw even, even, odd
splitlw high, low, even
avguw levels, low, high


# The same for planar words.
.function lfx_orc_levels_from_rgb
.dest 2 levels guint16
.source 2 red guint16
.source 2 green guint16
.source 2 blue guint16
.param 2 red_weight
.param 2 green_weight
.param 2 blue_weight
.temp 2 sum
.temp 2 term

mulhuw sum, red, red_weight
mulhuw term, blue, blue_weight
addw sum, sum, term
mulhuw term, green, green_weight
avguw levels, sum, term


# What chroma adds to each of red, green and blue, plus an offset. The factors
# are halved, to fit. A flip of the sign bit gives unsigned terms.
.function lfx_orc_chroma_terms
.dest 2 red guint16
.dest 2 green guint16
.dest 2 blue guint16
.source 2 u guint16
.source 2 v guint16
.param 2 red_v
.param 2 green_u
.param 2 green_v
.param 2 blue_u
.param 2 offset
.param 2 flip
.temp 2 cb
.temp 2 cr
.temp 2 term

xorw cb, u, 0x8000
xorw cr, v, 0x8000
mulhsw term, cr, red_v
addw term, term, term
addssw term, term, offset
xorw red, term, flip
mulhsw term, cb, blue_u
addw term, term, term
addssw term, term, offset
xorw blue, term, flip
mulhsw term, cb, green_u
mulhsw cr, cr, green_v
addw term, term, cr
addw term, term, term
addssw term, term, offset
xorw green, term, flip


.function lfx_orc_rgb_from_terms
.dest 2 red guint16
.dest 2 green guint16
.dest 2 blue guint16
.source 2 luma guint16
.source 2 red_terms guint16
.source 2 green_terms guint16
.source 2 blue_terms guint16
.param 2 gain
.param 2 black
.param 2 top
.param 2 factor
.temp 2 y
.temp 2 value

mulhuw y, luma, gain
subw y, y, black
addssw value, y, red_terms
maxsw value, value, 0
minsw value, value, top
mullw red, value, factor
addssw value, y, green_terms
maxsw value, value, 0
minsw value, value, top
mullw green, value, factor
addssw value, y, blue_terms
maxsw value, value, 0
minsw value, value, top
mullw blue, value, factor


# Both steps in one, for chroma that no other pixel shares.
.function lfx_orc_rgb_from_yuv
.dest 2 red guint16
.dest 2 green guint16
.dest 2 blue guint16
.source 2 luma guint16
.source 2 u guint16
.source 2 v guint16
.param 2 red_v
.param 2 green_u
.param 2 green_v
.param 2 blue_u
.param 2 gain
.param 2 black
.param 2 top
.param 2 factor
.temp 2 y
.temp 2 cb
.temp 2 cr
.temp 2 value

mulhuw y, luma, gain
subw y, y, black
xorw cb, u, 0x8000
xorw cr, v, 0x8000
mulhsw value, cr, red_v
addw value, value, value
addssw value, value, y
maxsw value, value, 0
minsw value, value, top
mullw red, value, factor
mulhsw value, cb, blue_u
addw value, value, value
addssw value, value, y
maxsw value, value, 0
minsw value, value, top
mullw blue, value, factor
mulhsw value, cb, green_u
mulhsw cr, cr, green_v
addw value, value, cr
addw value, value, value
addssw value, value, y
maxsw value, value, 0
minsw value, value, top
mullw green, value, factor
