/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "auto/switch.h"

#include "auto/branch.h"
#include "auto/gate.h"
#include "core/debug.h"
#include "settings/settings.h"

#define SWITCH_QUARK g_quark_from_static_string ("lightfx-switch")

typedef struct {
  GstElement *bin, *auto_bin, *pairer;
  const LfxEffect *effect;
  GstPad *sink, *src;
  LfxGate gate;
  LfxBranch *branch; /* the streaming thread's, while there is one */
} Switch;

static Switch *
switch_of (gpointer bin)
{
  return g_object_get_qdata (bin, SWITCH_QUARK);
}

/* Stops the branch before, and starts @branch, which may be NULL. */
static gboolean
use_branch (Switch *self, LfxBranch *branch)
{
  gst_ghost_pad_set_target (GST_GHOST_PAD (self->src),
      branch ? branch->src : NULL);
  gst_ghost_pad_set_target (GST_GHOST_PAD (self->sink),
      branch ? branch->sink : NULL);
  g_clear_pointer (&self->branch, lfx_branch_free);
  self->branch = branch;
  return !branch || gst_element_sync_state_with_parent (branch->chain);
}

static gboolean
take_route (Switch *self, LfxRoute route)
{
  LfxBranch *branch =
      lfx_branch_new (self->bin, self->auto_bin, self->pairer, route);

  return branch && use_branch (self, branch);
}

static GstPadProbeReturn
drop_reconfigure (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  return GST_EVENT_TYPE (probe->data) == GST_EVENT_RECONFIGURE
      ? GST_PAD_PROBE_DROP
      : GST_PAD_PROBE_OK;
}

/* The new link would make upstream negotiate again, which gains nothing and can
 * fail: once it has had a frame, 1.22's glupload takes only that one's memory.
 * What downstream asks for meanwhile is passed on afterwards. */
static gboolean
change_route (Switch *self, LfxRoute route)
{
  gulong probe = gst_pad_add_probe (self->sink,
      GST_PAD_PROBE_TYPE_EVENT_UPSTREAM, drop_reconfigure, NULL, NULL);

  gst_pad_check_reconfigure (self->src);
  gboolean changed = take_route (self, route);
  gst_pad_remove_probe (self->sink, probe);
  if (gst_pad_check_reconfigure (self->src))
    gst_pad_push_event (self->sink, gst_event_new_reconfigure ());
  return changed;
}

static gboolean
follow_caps (Switch *self, GstCaps *caps)
{
  g_autoptr (GstCaps) downstream = gst_pad_peer_query_caps (self->src, NULL);
  LfxRoute route = lfx_route_choose (self->effect, caps, downstream);
  GST_DEBUG_OBJECT (self->auto_bin, "drawing %s for %" GST_PTR_FORMAT,
      route.gl_twin ? "in GL" : "on the CPU", caps);
  if (memcmp (&route, &self->branch->route, sizeof route) == 0)
    return TRUE;

  /* An aggregator still holds the last frames. */
  if (gst_pad_has_current_caps (self->sink)) {
    g_autoptr (GstQuery) drain = gst_query_new_drain ();

    gst_pad_query (self->branch->sink, drain);
  }
  if (!lfx_gate_begin_change (&self->gate, self->sink))
    return FALSE;

  gboolean followed = change_route (self, route);
  lfx_gate_end_change (&self->gate);
  return followed;
}

static gboolean
sink_event (GstPad *pad, GstObject *parent, GstEvent *event)
{
  Switch *self = switch_of (parent);
  GstCaps *caps;

  if (GST_EVENT_TYPE (event) == GST_EVENT_CAPS) {
    gst_event_parse_caps (event, &caps);
    if (!follow_caps (self, caps)) {
      gst_event_unref (event);
      return FALSE;
    }
  } else if (GST_EVENT_TYPE (event) == GST_EVENT_FLUSH_START) {
    lfx_gate_pass (&self->gate);
  }
  return gst_pad_event_default (pad, parent, event);
}

static gboolean
src_event (GstPad *pad, GstObject *parent, GstEvent *event)
{
  LfxGate *gate = &switch_of (parent)->gate;
  GstSeekFlags flags = 0;

  if (GST_EVENT_TYPE (event) == GST_EVENT_SEEK) {
    gst_event_parse_seek (event, NULL, NULL, &flags, NULL, NULL, NULL, NULL);
    lfx_gate_pass (gate);
  }
  if (!(flags & GST_SEEK_FLAG_FLUSH))
    return gst_pad_event_default (pad, parent, event);

  lfx_gate_begin_seek (gate);
  gboolean done = gst_pad_event_default (pad, parent, event);
  lfx_gate_end_seek (gate);
  return done;
}

/* A branch would speak only of its own memory. */
static gboolean
answer_query (GstPad *pad, GstObject *parent, GstQuery *query)
{
  Switch *self = switch_of (parent);
  GstCaps *asked;

  if (GST_QUERY_TYPE (query) == GST_QUERY_LATENCY)
    lfx_gate_pass (&self->gate);
  if (GST_QUERY_TYPE (query) != GST_QUERY_CAPS &&
      GST_QUERY_TYPE (query) != GST_QUERY_ACCEPT_CAPS)
    return gst_pad_query_default (pad, parent, query);

  g_autoptr (GstCaps) beyond =
      gst_pad_peer_query_caps (pad == self->sink ? self->src : self->sink,
          NULL);
  g_autoptr (GstCaps) caps = lfx_auto_caps_given (self->effect, beyond);

  if (GST_QUERY_TYPE (query) == GST_QUERY_ACCEPT_CAPS) {
    gst_query_parse_accept_caps (query, &asked);
    gst_query_set_accept_caps_result (query,
        gst_caps_can_intersect (asked, caps));
    return TRUE;
  }
  gst_query_parse_caps (query, &asked);
  if (asked)
    gst_caps_take (&caps,
        gst_caps_intersect_full (caps, asked, GST_CAPS_INTERSECT_FIRST));
  gst_query_set_caps_result (query, caps);
  return TRUE;
}

static GstPad *
add_pad (Switch *self, const gchar *name, GstPadDirection direction,
    GstPadEventFunction handle_event)
{
  GstPad *pad = gst_ghost_pad_new_no_target (name, direction);

  gst_pad_set_event_function (pad, handle_event);
  gst_pad_set_query_function (pad, answer_query);
  gst_element_add_pad (self->bin, pad);
  return pad;
}

static void
free_switch (gpointer self)
{
  lfx_gate_clear (&((Switch *) self)->gate);
  g_free (self);
}

GstElement *
lfx_switch_new (GstElement *auto_bin, GstElement *pairer)
{
  Switch *self = g_new0 (Switch, 1);

  self->bin = gst_bin_new ("switch");
  self->auto_bin = auto_bin;
  self->pairer = pairer;
  self->effect = lfx_settings_effect (lfx_settings_of (auto_bin));
  lfx_gate_init (&self->gate);
  self->sink = add_pad (self, "sink", GST_PAD_SINK, sink_event);
  self->src = add_pad (self, "src", GST_PAD_SRC, src_event);
  g_object_set_qdata_full (G_OBJECT (self->bin), SWITCH_QUARK, self,
      free_switch);
  return self->bin;
}

gboolean
lfx_switch_reset (GstElement *bin, gboolean wanted)
{
  use_branch (switch_of (bin), NULL);
  return !wanted || take_route (switch_of (bin), (LfxRoute){ 0 });
}
