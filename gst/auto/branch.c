/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "auto/branch.h"

#include "auto/chain.h"
#include "auto/pairer.h"
#include "element/mask-event.h"
#include "settings/settings.h"

static gchar *
describe_chain (const LfxEffect *effect, LfxRoute route)
{
  GString *chain = g_string_new (NULL);

  /* gldownload takes no overlay, so it is drawn first, as in system memory. */
  if (route.gl_overlay)
    g_string_append (chain,
        LFX_GL_CONVERT " ! gloverlaycompositor qos=false ! ");
  if (route.gl_twin) {
    g_string_append_printf (chain,
        LFX_GL_CONVERT " ! gl%s name=twin ! " LFX_DOWNLOAD, effect->name);
    return g_string_free (chain, FALSE);
  }

  g_string_append (chain, route.gl_in ? LFX_DOWNLOAD : LFX_CONVERT);
  /* To YUV, videoconvert copies the levels and calls them limited range. */
  if (route.grey_in)
    g_string_append (chain, " ! video/x-raw,format=RGBx");
  g_string_append_printf (chain, " ! %s name=twin ! " LFX_CONVERT,
      effect->name);
  /* It is what other grey comes out as. */
  if (route.y444_out)
    g_string_append (chain, " ! video/x-raw,format=Y444 ! " LFX_CONVERT);
  if (route.gl_out)
    g_string_append (chain, " ! " LFX_UPLOAD);
  return g_string_free (chain, FALSE);
}

/* Downstream may list system memory first, and gldownload would go by that. */
static GstPadProbeReturn
prefer_gl_memory (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  GstQuery *query = GST_PAD_PROBE_INFO_QUERY (probe);
  GstCaps *answer = NULL;

  if (GST_QUERY_TYPE (query) == GST_QUERY_CAPS)
    gst_query_parse_caps_result (query, &answer);
  if (answer) {
    g_autoptr (GstCaps) gl =
        gst_caps_from_string ("video/x-raw(" LFX_GL_MEMORY ")");
    g_autoptr (GstCaps) sorted =
        gst_caps_merge (gst_caps_intersect_full (answer, gl,
                            GST_CAPS_INTERSECT_FIRST),
            gst_caps_ref (answer));

    gst_query_set_caps_result (query, sorted);
  }
  return GST_PAD_PROBE_OK;
}

/* A gldownload that has nothing to do takes its context from an allocation
 * query. If a flush cuts the twin's short, a filter does not ask again. */
static GstPadProbeReturn
ensure_download_context (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  g_autoptr (GstObject) context = NULL;

  g_object_get (GST_PAD_PARENT (pad), "context", &context, NULL);
  if (context)
    return GST_PAD_PROBE_REMOVE;

  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);
  g_autoptr (GstQuery) query = gst_query_new_allocation (caps, FALSE);
  /* Past the pad, which may have begun to flush with this frame inside. */
  GST_PAD_QUERYFUNC (pad) (pad, GST_OBJECT_PARENT (pad), query);
  return GST_PAD_PROBE_OK;
}

static void
guide_download (LfxBranch *branch)
{
  g_autoptr (GstElement) download =
      gst_bin_get_by_name (GST_BIN (branch->chain), "download");
  g_autoptr (GstPad) sink = gst_element_get_static_pad (download, "sink");

  gst_pad_add_probe (sink, GST_PAD_PROBE_TYPE_BUFFER, ensure_download_context,
      NULL, NULL);
  gst_pad_add_probe (branch->src,
      GST_PAD_PROBE_TYPE_QUERY_DOWNSTREAM | GST_PAD_PROBE_TYPE_PULL,
      prefer_gl_memory, NULL, NULL);
}

static GstPadProbeReturn
send_mask_ahead (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  LfxBranch *branch = data;
  GstSample *sample;
  LfxMask *paired = lfx_pairer_get_mask (branch->pairer, &sample);
  LfxMask given = { paired->state };

  if (sample)
    sample = lfx_mask_converter_run (branch->mask_converter, sample);
  if (sample) {
    given.buffer = gst_sample_get_buffer (sample);
    gst_video_info_from_caps (&given.info, gst_sample_get_caps (sample));
    /* The pairer keeps the verdict, which the next twin must not change. */
    if (!paired->alpha_checked)
      paired->has_transparency = lfx_mask_has_transparency (&given);
    paired->alpha_checked = given.alpha_checked = TRUE;
    given.has_transparency = paired->has_transparency;
  } else if (given.state == LFX_MASK_PRESENT) {
    given.state = LFX_MASK_AWAITED;
  }
  gst_pad_send_event (pad, lfx_mask_event_new (&given));
  return GST_PAD_PROBE_OK;
}

static GstPadProbeReturn
drop_mask_event (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  return lfx_mask_event_parse (GST_PAD_PROBE_INFO_EVENT (probe))
      ? GST_PAD_PROBE_DROP
      : GST_PAD_PROBE_OK;
}

static void
take_masks_from (LfxBranch *branch, GstElement *pairer)
{
  g_autoptr (GstPad) video = gst_element_get_static_pad (branch->twin, "video");
  g_autoptr (GstPad) src = gst_element_get_static_pad (branch->twin, "src");

  branch->pairer = pairer;
  branch->mask_converter =
      lfx_mask_converter_new (branch->chain, video, branch->route.gl_twin);
  gst_pad_add_probe (video, GST_PAD_PROBE_TYPE_BUFFER, send_mask_ahead, branch,
      NULL);
  gst_pad_add_probe (src, GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, drop_mask_event,
      NULL, NULL);
}

LfxBranch *
lfx_branch_new (GstElement *parent, GstElement *auto_bin, GstElement *pairer,
    LfxRoute route)
{
  LfxSettings *settings = lfx_settings_of (auto_bin);
  g_autofree gchar *description =
      describe_chain (lfx_settings_effect (settings), route);
  GstElement *chain = lfx_chain_add (parent, description);

  if (!chain)
    return NULL;

  LfxBranch *branch = g_new0 (LfxBranch, 1);
  branch->route = route;
  branch->chain = chain;
  branch->twin = gst_bin_get_by_name (GST_BIN (chain), "twin");
  branch->sink = gst_element_get_static_pad (chain, "sink");
  branch->src = gst_element_get_static_pad (chain, "src");
  lfx_settings_follow (lfx_settings_of (branch->twin), settings);
  g_object_bind_property (auto_bin, "qos", branch->twin, "qos",
      G_BINDING_SYNC_CREATE);
  if (route.gl_twin)
    guide_download (branch);
  if (pairer)
    take_masks_from (branch, pairer);
  return branch;
}

void
lfx_branch_free (LfxBranch *branch)
{
  g_clear_pointer (&branch->mask_converter, lfx_mask_converter_free);
  lfx_chain_remove (branch->chain);
  lfx_settings_follow (lfx_settings_of (branch->twin), NULL);
  gst_object_unref (branch->twin);
  gst_object_unref (branch->sink);
  gst_object_unref (branch->src);
  g_free (branch);
}
