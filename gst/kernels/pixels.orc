# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later

# Pixel layouts and colour matrices. kernels.h has the contracts.

.function lfx_orc_split2
.dest 1 even guint8
.dest 1 odd guint8
.source 2 pairs guint8

splitwb odd, even, pairs


.function lfx_orc_merge2
.dest 2 pairs guint8
.source 1 even guint8
.source 1 odd guint8

mergebw pairs, even, odd


.function lfx_orc_split4
.dest 1 first guint8
.dest 1 second guint8
.dest 1 third guint8
.dest 1 fourth guint8
.source 4 quads guint8
.temp 2 low
.temp 2 high

splitlw high, low, quads
splitwb second, first, low
splitwb fourth, third, high


.function lfx_orc_merge4
.dest 4 quads guint8
.source 1 first guint8
.source 1 second guint8
.source 1 third guint8
.source 1 fourth guint8
.temp 2 low
.temp 2 high

mergebw low, first, second
mergebw high, third, fourth
mergewl quads, low, high


.function lfx_orc_matrix_row
.dest 1 out guint8
.source 1 a guint8
.source 1 b guint8
.source 1 c guint8
.param 2 ka
.param 2 kb
.param 2 kc
.param 2 offset
.const 2 sign 0x8000
.temp 2 term
.temp 2 sum

convubw term, a
shlw term, term, 8
xorw term, term, sign
mulhsw term, term, ka
addw sum, term, offset
convubw term, b
shlw term, term, 8
xorw term, term, sign
mulhsw term, term, kb
addw sum, sum, term
convubw term, c
shlw term, term, 8
xorw term, term, sign
mulhsw term, term, kc
addw sum, sum, term
shrsw sum, sum, 5
convsuswb out, sum


# Two pixels at a time, which share their chroma.
.function lfx_orc_matrix_row_from_422
.dest 2 out guint8
.source 2 y guint8
.source 1 u guint8
.source 1 v guint8
.param 2 ky
.param 2 ku
.param 2 kv
.param 2 offset
.const 2 sign 0x8000
.temp 2 term
.temp 2 chroma
.temp 1 even
.temp 1 odd

convubw term, u
shlw term, term, 8
xorw term, term, sign
mulhsw term, term, ku
addw chroma, term, offset
convubw term, v
shlw term, term, 8
xorw term, term, sign
mulhsw term, term, kv
addw chroma, chroma, term
shlw term, y, 8
xorw term, term, sign
mulhsw term, term, ky
addw term, term, chroma
shrsw term, term, 5
convsuswb even, term
shruw term, y, 8
shlw term, term, 8
xorw term, term, sign
mulhsw term, term, ky
addw term, term, chroma
shrsw term, term, 5
convsuswb odd, term
mergebw out, even, odd


# One sample from the mean of two pixels in each of two rows.
.function lfx_orc_matrix_row_to_420
.dest 1 out guint8
.source 2 red0 guint8
.source 2 red1 guint8
.source 2 green0 guint8
.source 2 green1 guint8
.source 2 blue0 guint8
.source 2 blue1 guint8
.param 2 kr
.param 2 kg
.param 2 kb
.param 2 offset
.const 2 sign 0x8000
.const 2 low_byte 0xff
.temp 2 term
.temp 2 odd
.temp 2 sum

x2 avgub term, red0, red1
shruw odd, term, 8
andw term, term, low_byte
addw term, term, odd
shlw term, term, 7
xorw term, term, sign
mulhsw term, term, kr
addw sum, term, offset
x2 avgub term, green0, green1
shruw odd, term, 8
andw term, term, low_byte
addw term, term, odd
shlw term, term, 7
xorw term, term, sign
mulhsw term, term, kg
addw sum, sum, term
x2 avgub term, blue0, blue1
shruw odd, term, 8
andw term, term, low_byte
addw term, term, odd
shlw term, term, 7
xorw term, term, sign
mulhsw term, term, kb
addw sum, sum, term
shrsw sum, sum, 5
convsuswb out, sum


# Each parameter holds two weights: of bytes 0 and 2, and of bytes 1 and 3.
.function lfx_orc_levels_from_quads
.dest 2 levels guint16
.source 4 quads guint8
.param 4 even_weights
.param 4 odd_weights
.const 4 odd_bytes 0xff00ff00
.const 2 zero 0
.temp 4 even_pair
.temp 4 odd_pair
.temp 4 even
.temp 4 odd
.temp 2 low
.temp 2 high

x2 shlw even, quads, 8
andl odd, quads, odd_bytes
loadpl even_pair, even_weights
x2 mulhuw even, even, even_pair
loadpl odd_pair, odd_weights
x2 mulhuw odd, odd, odd_pair
x2 addw even, even, odd
splitlw high, low, even
addw low, low, high
avguw levels, low, zero


.function lfx_orc_levels_from_bytes
.dest 2 levels guint16
.source 1 bytes guint8
.param 2 black
.param 2 range
.param 2 gain
.temp 2 value

convubw value, bytes
shlw value, value, 8
subusw value, value, black
minuw value, value, range
mulhuw levels, value, gain


.function lfx_orc_levels_from_words
.dest 2 levels guint16
.source 2 words guint8
.param 2 lift
.param 2 mask
.param 2 black
.param 2 range
.param 2 gain
.temp 2 value

mullw value, words, lift
andw value, value, mask
subusw value, value, black
minuw value, value, range
mulhuw levels, value, gain


.function lfx_orc_swap_bytes
.dest 2 swapped guint16
.source 2 words guint8

swapw swapped, words


.function lfx_orc_levels_to_bytes
.dest 1 bytes guint8
.source 2 levels guint16
.param 2 invert
.const 2 half 64
.temp 2 value

addw value, levels, half
shruw value, value, 7
xorw value, value, invert
convwb bytes, value


# The weights sum to 256.
.function lfx_orc_mix_bytes
.dest 1 bytes guint8
.source 1 other guint8
.param 2 own_weight
.param 2 other_weight
.const 2 half 128
.temp 2 sum
.temp 2 term

convubw sum, bytes
mullw sum, sum, own_weight
convubw term, other
mullw term, term, other_weight
addw sum, sum, term
addw sum, sum, half
convhwb bytes, sum


.function lfx_orc_lerp_words
.dest 2 out guint16
.source 2 a guint16
.source 2 b guint16
.param 2 toward_b
.temp 2 term
.temp 2 sum

mulhuw term, a, toward_b
subw sum, a, term
mulhuw term, b, toward_b
addw out, sum, term
