# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later

# Around the working picture of HDR.

# A byte in a word's top half comes to fill it, as deep RGB and alpha do.
.function lfx_orc_fill_words
.dest 2 out guint16
.source 2 words guint16
.temp 2 low

shruw low, words, 8
orw out, words, low


.function lfx_orc_codes_from_difference
.dest 2 codes guint16
.source 2 after guint16
.source 2 before guint16
.temp 2 value
.temp 2 term

shruw value, after, 2
shruw term, before, 2
subw codes, value, term
