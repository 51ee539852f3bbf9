/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Masks whose grey level is their frame number. With output=occlusion, each
 * output frame then shows which mask it took. */
#pragma once

#include "pipelines/player.h"

#define SMALL "video/x-raw,format=RGBA,width=32,height=24"
#define WHITE_SOURCE "videotestsrc pattern=white"
#define AT_30 SMALL ",framerate=30/1"
#define TO_OUT " ! EFFECT ! fakesink name=out "
/* Its frames are numbered by their timestamps. */
#define NUMBERED_SOURCE "videotestsrc name=numbered"
/* Its frames come from push_numbered. */
#define FED_SOURCE "appsrc name=fed caps=" AT_30

/* Numbers start again at this one. */
#define N_NUMBERS 240

/* What mask_number gives for white video without a mask. */
enum {
  NO_MASK_PAD = -10,
  NO_MASK_YET = 245
};

Player *numbered_player_new (const gchar *element, const gchar *description);
#define PLAYER(description) \
  numbered_player_new (masked_name (__i__), description)
/* Numbers the frames of a videotestsrc that gives RGBA. */
void number_frames (GstElement *source);
/* Feeds the appsrc named "fed" one frame. A timed one lasts 1/30 s. */
void push_numbered (Player *player, gint number, GstClockTime pts);
void end_feed (Player *player);

gint mask_number (Player *player, guint index);
/* The 30ths of a second at which a frame starts, and the reverse. */
gint frame_number (Player *player, guint index);
GstClockTime frame_time (gint number);

/* Fails unless there are @n frames, each with the newest mask of a stream at
 * @mask_rate that is not later. */
void assert_paired (Player *player, guint n, gint mask_rate);
/* Fails unless the frames from @from on, and before @to, have mask @number. */
void assert_held (Player *player, guint from, guint to, gint number);
