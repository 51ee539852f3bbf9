# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later

# From levels to codes, and from those to a frame's samples. Signed factors are
# halved, to fit.

.function lfx_orc_codes_from_rgb
.dest 2 codes guint16
.source 2 red guint16
.source 2 green guint16
.source 2 blue guint16
.param 2 red_factor
.param 2 green_factor
.param 2 blue_factor
.param 2 offset
.temp 2 sum
.temp 2 term

mulhsw sum, red, red_factor
mulhsw term, green, green_factor
addw sum, sum, term
mulhsw term, blue, blue_factor
addw sum, sum, term
addw sum, sum, sum
addw codes, sum, offset


# The same and store_bytes in one, with half the offset, which also rounds.
.function lfx_orc_bytes_from_rgb
.dest 1 bytes guint8 # streamed
.source 2 red guint16
.source 2 green guint16
.source 2 blue guint16
.param 2 red_factor
.param 2 green_factor
.param 2 blue_factor
.param 2 offset
.temp 2 sum
.temp 2 term

mulhsw sum, red, red_factor
mulhsw term, green, green_factor
addw sum, sum, term
mulhsw term, blue, blue_factor
addw sum, sum, term
addw sum, sum, offset
shrsw sum, sum, 5
convsuswb bytes, sum


# All of Y, U and V. Grey has no chroma, so two differences are enough.
.function lfx_orc_yuv_from_rgb
.dest 2 y guint16
.dest 2 u guint16
.dest 2 v guint16
.source 2 red guint16
.source 2 green guint16
.source 2 blue guint16
.param 2 y_red
.param 2 y_green
.param 2 y_blue
.param 2 u_red
.param 2 v_blue
.param 2 half
.param 2 y_offset
.param 2 offset
.temp 2 grey
.temp 2 redder
.temp 2 bluer
.temp 2 sum
.temp 2 term

loadw grey, green
subw redder, red, grey
subw bluer, blue, grey
mulhsw sum, grey, y_green
mulhsw term, red, y_red
addw sum, sum, term
mulhsw term, blue, y_blue
addw sum, sum, term
addw sum, sum, sum
addw y, sum, y_offset
mulhsw sum, redder, u_red
mulhsw term, bluer, half
addw sum, sum, term
addw sum, sum, sum
addw u, sum, offset
mulhsw sum, redder, half
mulhsw term, bluer, v_blue
addw sum, sum, term
addw sum, sum, sum
addw v, sum, offset


# Chroma from the mean of each square of four.
.function lfx_orc_chroma_from_squares
.dest 2 u guint16
.dest 2 v guint16
.source 4 upper_red guint16
.source 4 lower_red guint16
.source 4 upper_green guint16
.source 4 lower_green guint16
.source 4 upper_blue guint16
.source 4 lower_blue guint16
.param 2 u_red
.param 2 u_blue
.param 2 v_red
.param 2 v_blue
.param 2 offset
.temp 4 greens
.temp 4 pairs
.temp 2 red
.temp 2 blue
.temp 2 sum
.temp 2 term

x2 avguw greens, upper_green, lower_green
x2 avguw pairs, upper_red, lower_red
x2 subw pairs, pairs, greens
x2 shrsw pairs, pairs, 1
splitlw term, red, pairs
addw red, red, term
x2 avguw pairs, upper_blue, lower_blue
x2 subw pairs, pairs, greens
x2 shrsw pairs, pairs, 1
splitlw term, blue, pairs
addw blue, blue, term
mulhsw sum, red, u_red
mulhsw term, blue, u_blue
addw sum, sum, term
addw sum, sum, sum
addw u, sum, offset
mulhsw sum, red, v_red
mulhsw term, blue, v_blue
addw sum, sum, term
addw sum, sum, sum
addw v, sum, offset


# One channel of RGB, or alpha. The gain is half of what it means.
.function lfx_orc_codes_from_levels
.dest 2 codes guint16
.source 2 levels guint16
.param 2 gain
.param 2 sign
.temp 2 value

shlw value, levels, 1
mulhuw value, value, gain
mullw codes, value, sign


# Takes the covered share of the input, counted from black, out of the codes.
.function lfx_orc_take_covered
.dest 2 codes guint16
.source 2 words guint16
.source 2 cover guint16
.param 2 mix
.param 2 black
.temp 2 share
.temp 2 term

mulhuw share, cover, mix
mulhuw term, words, share
shruw term, term, 2
mulhuw share, share, black
subw term, term, share
subw codes, codes, term


.function lfx_orc_store_bytes
.dest 1 bytes guint8 # streamed
.source 2 codes guint16
.temp 2 value

addw value, codes, 32
shrsw value, value, 6
convsuswb bytes, value


.function lfx_orc_add_bytes
.dest 1 out guint8
.source 1 in guint8
.source 2 codes guint16
.temp 2 value
.temp 2 sample

addw value, codes, 32
shrsw value, value, 6
convubw sample, in
addw value, value, sample
convsuswb out, value


.function lfx_orc_store_pairs
.dest 2 pairs guint8 # streamed
.source 2 even guint16
.source 2 odd guint16
.temp 2 low
.temp 2 high

addw low, even, 32
shrsw low, low, 6
maxsw low, low, 0
minsw low, low, 255
addw high, odd, 32
shrsw high, high, 6
maxsw high, high, 0
minsw high, high, 255
shlw high, high, 8
orw pairs, low, high


.function lfx_orc_add_pairs
.dest 2 out guint8
.source 2 in guint8
.source 2 even guint16
.source 2 odd guint16
.temp 2 pair
.temp 2 sample
.temp 2 low
.temp 2 high

loadw pair, in
addw low, even, 32
shrsw low, low, 6
andw sample, pair, 255
addw low, low, sample
maxsw low, low, 0
minsw low, low, 255
addw high, odd, 32
shrsw high, high, 6
shruw sample, pair, 8
addw high, high, sample
maxsw high, high, 0
minsw high, high, 255
shlw high, high, 8
orw out, low, high


# The gain makes half steps of codes that are not negative. The bits of keep
# come from the input as well.
.function lfx_orc_store_packed32
.dest 4 out guint8 # streamed
.source 4 in guint8
.source 2 first guint16
.source 2 second guint16
.source 2 third guint16
.source 2 fourth guint16
.param 2 gain
.param 4 keep
.temp 4 pixel
.temp 4 kept
.temp 2 low
.temp 2 high
.temp 2 value

mulhuw low, first, gain
minsw low, low, 510
avguw low, low, 0
mulhuw value, second, gain
minsw value, value, 510
avguw value, value, 0
shlw value, value, 8
orw low, low, value
mulhuw high, third, gain
minsw high, high, 510
avguw high, high, 0
mulhuw value, fourth, gain
minsw value, value, 510
avguw value, value, 0
shlw value, value, 8
orw high, high, value
mergewl pixel, low, high
andl kept, in, keep
orl out, pixel, kept


.function lfx_orc_add_packed32
.dest 4 out guint8
.source 4 in guint8 # streamed
.source 2 first guint16
.source 2 second guint16
.source 2 third guint16
.source 2 fourth guint16
.param 2 gain
.temp 4 even
.temp 4 odd
.temp 4 pixel
.temp 4 samples

loadl pixel, in
mergewl even, first, third
x2 mulhsw even, even, gain
x2 addw even, even, 1
x2 shrsw even, even, 1
x2 andw samples, pixel, 255
x2 addw even, even, samples
x2 maxsw even, even, 0
x2 minsw even, even, 255
mergewl odd, second, fourth
x2 mulhsw odd, odd, gain
x2 addw odd, odd, 1
x2 shrsw odd, odd, 1
x2 shruw samples, pixel, 8
x2 addw odd, odd, samples
x2 maxsw odd, odd, 0
x2 minsw odd, odd, 255
x2 shlw odd, odd, 8
orl out, even, odd


# A sample is the bits of mask, shifted down.
.function lfx_orc_store_words
.dest 2 out guint16 # streamed
.source 2 codes guint16
.param 2 half_step
.param 2 mask
.param 2 down
.temp 2 value

maxsw value, codes, 0
addw value, value, value
addusw value, value, value
addusw value, value, half_step
andw value, value, mask
shruw out, value, down


# A sample that is already over the top stays so.
.function lfx_orc_add_words
.dest 2 out guint16
.source 2 in guint16
.source 2 codes guint16
.param 2 half_step
.param 2 mask
.param 2 down
.param 2 top
.temp 2 rise
.temp 2 fall
.temp 2 sample
.temp 2 most

loadw sample, codes
maxsw rise, sample, 0
subw fall, rise, sample
addw rise, rise, rise
addusw rise, rise, rise
addusw rise, rise, half_step
andw rise, rise, mask
shruw rise, rise, down
addw fall, fall, fall
addusw fall, fall, fall
addusw fall, fall, half_step
andw fall, fall, mask
shruw fall, fall, down
loadw sample, in
maxuw most, sample, top
addusw sample, sample, rise
minuw sample, sample, most
subusw out, sample, fall
