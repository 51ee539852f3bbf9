# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later

# The blends of pixels/blend.h. A gain makes light into quarter levels, where
# white is 4096.

# These three replace a row of levels with what it gains or loses.
.function lfx_orc_add_light
.dest 2 levels guint16
.source 2 light guint16
.param 2 gain
.temp 2 value
.temp 2 room

mulhuw value, light, gain
minuw value, value, 4096
shlw value, value, 2
subusw room, 16384, levels
minsw levels, value, room


.function lfx_orc_screen_light
.dest 2 levels guint16
.source 2 light guint16
.param 2 gain
.temp 2 value
.temp 2 room

mulhuw value, light, gain
minuw value, value, 4095
shlw value, value, 4
subusw room, 16384, levels
mulhuw levels, value, room


.function lfx_orc_darken_by_light
.dest 2 levels guint16
.source 2 light guint16
.param 2 gain
.temp 2 value

mulhuw value, light, gain
minuw value, value, 4095
shlw value, value, 4
mulhuw levels, value, levels


# These two give what one channel of YUV video gains. Headroom is how many levels
# the channel would be under white if luma's word were 0.
.function lfx_orc_add_light_to_yuv
.dest 2 levels guint16
.source 2 luma guint16
.source 2 headroom guint16
.source 2 light guint16
.param 2 luma_gain
.param 2 gain
.temp 2 value
.temp 2 room

mulhuw value, luma, luma_gain
subusw room, headroom, value
mulhuw value, light, gain
minuw value, value, 4096
shlw value, value, 2
minuw levels, value, room


.function lfx_orc_screen_light_on_yuv
.dest 2 levels guint16
.source 2 luma guint16
.source 2 headroom guint16
.source 2 light guint16
.param 2 luma_gain
.param 2 gain
.temp 2 value
.temp 2 room

mulhuw value, luma, luma_gain
subusw room, headroom, value
minuw room, room, 16384
mulhuw value, light, gain
minuw value, value, 4095
shlw value, value, 4
mulhuw levels, value, room


# Here the gains make sixteenths of a byte.
.function lfx_orc_add_light_to_packed32
.dest 4 out guint8
.source 4 in guint8 # streamed
.source 2 first guint16
.source 2 second guint16
.source 2 third guint16
.source 2 fourth guint16
.param 2 first_gain
.param 2 second_gain
.param 2 third_gain
.param 2 fourth_gain
.temp 4 pixel
.temp 2 low
.temp 2 high
.temp 2 value

mulhuw low, first, first_gain
minuw low, low, 4080
addw low, low, 8
shruw low, low, 4
mulhuw value, second, second_gain
minuw value, value, 4080
addw value, value, 8
shruw value, value, 4
shlw value, value, 8
orw low, low, value
mulhuw high, third, third_gain
minuw high, high, 4080
addw high, high, 8
shruw high, high, 4
mulhuw value, fourth, fourth_gain
minuw value, value, 4080
addw value, value, 8
shruw value, value, 4
shlw value, value, 8
orw high, high, value
mergewl pixel, low, high
x4 addusb out, in, pixel
