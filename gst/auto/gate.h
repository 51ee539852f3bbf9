/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Keeps a change of branch apart from the seeks and flushes of other threads,
 * which would find no branch, or half of one. */
#pragma once

#include <gst/gst.h>

typedef struct {
  GMutex lock;
  GCond changed;
  GThread *changer; /* while the branch is being changed */
  gint n_seeks;
} LfxGate;

void lfx_gate_init (LfxGate *gate);
void lfx_gate_clear (LfxGate *gate);

/* Waits until no flushing seek is under way. Fails if @pad is flushing, since
 * the seek then waits for this thread. */
gboolean lfx_gate_begin_change (LfxGate *gate, GstPad *pad);
void lfx_gate_end_change (LfxGate *gate);

/* Waits for a change that is under way. Call it too when the pad has begun to
 * flush. */
void lfx_gate_pass (LfxGate *gate);

/* The same, and no change begins until the end. Only for a flushing seek: any
 * other waits for the streaming thread without waking it. */
void lfx_gate_begin_seek (LfxGate *gate);
void lfx_gate_end_seek (LfxGate *gate);
