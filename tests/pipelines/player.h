/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* One element in a whole pipeline, and the frames that come out of it. */
#pragma once

#include "support/rig.h"

#include <gst/check/gstcheck.h>

/* Tests wait for an event, never for a time. This only ends a hang. */
#define HANG_SECONDS 60

typedef struct {
  GstElement *pipeline, *element;
  GMutex lock;
  GCond changed;
  GPtrArray *frames; /* GstSample, packed in system memory; a flush clears it */
} Player;

/* In the description, which is as for gst-launch, EFFECT stands for @effect,
 * such as "godrays noise=0", and MASK for its mask pad. Each gets what GL
 * needs around it. What reaches the element named "out" is recorded. */
Player *player_new (const gchar *effect, const gchar *description, ...)
    G_GNUC_PRINTF (2, 3);
/* The same for a pipeline that is built already. Takes a floating reference. */
Player *player_adopt (GstElement *pipeline, GstElement *sink);
void player_free (Player *player);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Player, player_free)

/* @description with EFFECT and MASK written out. */
gchar *expand_description (const gchar *effect, const gchar *description);

/* Adds @source as a bin, not yet started, and links it to a new mask pad. */
GstElement *player_add_mask (Player *player, const gchar *source);

/* These borrow from the pipeline. */
GstElement *player_get (Player *player, const gchar *name);
GstPad *pad_of (GstElement *element, const gchar *name);
GstPad *video_pad_of (GstElement *effect);

/* Each fails on an error that it does not wait for. */
void player_set_state (Player *player, GstState state);
GstMessage *player_take_message (Player *player, GstMessageType types);
void player_await (Player *player, GstMessageType type);
void player_await_frames (Player *player, guint n);
/* Plays to the end. */
void player_run (Player *player);
/* An accurate, flushing seek in milliseconds; -1 is the end. */
void player_seek (Player *player, gdouble rate, gint start, gint stop);

/* Waits until every other thread of the process sleeps. Load only delays that,
 * and a thread that spins prevents it. */
void await_rest (void);

guint player_count (Player *player);
GstSample *player_sample (Player *player, guint index);
GstBuffer *player_buffer (Player *player, guint index);
GstVideoInfo sample_info (GstSample *sample);
Picture *player_picture (Player *player, guint index);
/* The green byte of the frame's middle pixel. */
gint player_level (Player *player, guint index);
/* The least PSNR between the two players' frames, which must be as many. */
gdouble players_psnr (Player *a, Player *b);

/* Fails unless @message, which it takes, has @words and, if given, @more. */
void assert_message_says (GstMessage *message, const gchar *words,
    const gchar *more);

/* A loop test's counter indexes element_name, or this for those with a mask. */
const gchar *masked_name (gint index);
gint n_masked (void);
#define add_for_elements(tcase, test) \
  tcase_add_loop_test (tcase, test, 0, n_elements ())
#define add_for_masked(tcase, test) \
  tcase_add_loop_test (tcase, test, 0, n_masked ())
/* What the twins share is tested on the CPU, and only in outline elsewhere. So
 * is what takes long there, except in the suite "soak". */
#define ONLY_SMOKE_TESTS \
  (*twin_prefix () && !g_getenv ("LIGHTFX_TEST_THOROUGH"))
TCase *add_case (Suite *suite);

/* A file name in a folder that goes when the test ends. */
const gchar *scratch_file (const gchar *name);
