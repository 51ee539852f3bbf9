/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "auto/gate.h"

void
lfx_gate_init (LfxGate *gate)
{
  g_mutex_init (&gate->lock);
  g_cond_init (&gate->changed);
}

void
lfx_gate_clear (LfxGate *gate)
{
  g_mutex_clear (&gate->lock);
  g_cond_clear (&gate->changed);
}

static gboolean
is_flushing (GstPad *pad)
{
  GST_OBJECT_LOCK (pad);
  gboolean flushing = GST_PAD_IS_FLUSHING (pad);
  GST_OBJECT_UNLOCK (pad);
  return flushing;
}

gboolean
lfx_gate_begin_change (LfxGate *gate, GstPad *pad)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED =
      g_mutex_locker_new (&gate->lock);

  while (!is_flushing (pad)) {
    if (gate->n_seeks == 0) {
      gate->changer = g_thread_self ();
      return TRUE;
    }
    g_cond_wait (&gate->changed, &gate->lock);
  }
  return FALSE;
}

void
lfx_gate_end_change (LfxGate *gate)
{
  g_mutex_lock (&gate->lock);
  gate->changer = NULL;
  g_cond_broadcast (&gate->changed);
  g_mutex_unlock (&gate->lock);
}

static void
pass (LfxGate *gate, gint n_seeks)
{
  g_mutex_lock (&gate->lock);
  while (gate->changer && gate->changer != g_thread_self ())
    g_cond_wait (&gate->changed, &gate->lock);
  gate->n_seeks += n_seeks;
  g_cond_broadcast (&gate->changed);
  g_mutex_unlock (&gate->lock);
}

void
lfx_gate_pass (LfxGate *gate)
{
  pass (gate, 0);
}

void
lfx_gate_begin_seek (LfxGate *gate)
{
  pass (gate, 1);
}

void
lfx_gate_end_seek (LfxGate *gate)
{
  pass (gate, -1);
}
