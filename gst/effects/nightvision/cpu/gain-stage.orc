# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later

# The gain of gain-stage.h.

# vision_local_gain, over the steepest gain and in twice levels. A slope is a
# fraction in 15 bits.
.function lfx_orc_apply_local_gain
.dest 2 out guint16 # streamed
.source 2 signal guint16
.source 2 slopes guint16
.source 2 offsets guint16
.temp 2 doubled
.temp 2 value

shlw doubled, signal, 1
shlw value, slopes, 1
mulhuw value, value, doubled
addusw value, value, offsets
minuw out, value, doubled


# The gain is a whole number times a fraction.
.function lfx_orc_amplify
.dest 2 light guint16 # streamed
.source 2 signal guint16
.param 2 whole
.param 2 fraction
.temp 2 value

mullw value, signal, whole
mulhuw light, value, fraction


# The same for luma that is still a frame's bytes.
.function lfx_orc_amplify_bytes
.dest 2 light guint16 # streamed
.source 1 bytes guint8 # streamed
.param 2 black
.param 2 range
.param 2 fraction
.temp 2 value

convubw value, bytes
shlw value, value, 8
subusw value, value, black
minuw value, value, range
mulhuw light, value, fraction


# As amplify, then vision_shoulder. What is left of the way to its end is raised to
# the fourth power, and takes that share of the depth from the rise.
.function lfx_orc_roll_off
.dest 2 light guint16 # streamed
.source 2 signal guint16
.param 2 most
.param 2 whole
.param 2 fraction
.param 2 knee
.param 2 end
.param 2 left_factor
.param 2 rise
.param 2 depth
.temp 2 value
.temp 2 left
.temp 2 term

minuw value, signal, most
mullw value, value, whole
mulhuw value, value, fraction
maxuw term, value, knee
subusw left, end, term
mullw left, left, left_factor
mulhuw left, left, left
mulhuw left, left, left
mulhuw left, left, depth
minuw value, value, knee
addw value, value, rise
subusw light, value, left
