/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "cpu/adapters.h"

#include "cpu/backend.h"
#include "mask/pairing.h"
#include "element/register.h"

typedef struct {
  LfxPairing parent;
  LfxCpuBackend *backend;
} Aggregator;

typedef struct {
  LfxPairingClass parent;
  const LfxCpuRenderer *renderer;
} AggregatorClass;

static GstAggregatorClass *parent_class;

static gboolean
start (GstAggregator *aggregator)
{
  if (!parent_class->start (aggregator))
    return FALSE;
  ((Aggregator *) aggregator)->backend =
      lfx_cpu_backend_new (GST_ELEMENT (aggregator),
          ((AggregatorClass *) G_OBJECT_GET_CLASS (aggregator))->renderer);
  return TRUE;
}

static gboolean
stop (GstAggregator *aggregator)
{
  g_clear_pointer (&((Aggregator *) aggregator)->backend, lfx_cpu_backend_free);
  return parent_class->stop (aggregator);
}

static GstFlowReturn
render (LfxPairing *pairing, const LfxFrameParams *frame, LfxMask *mask,
    GstBuffer **buffer)
{
  return lfx_cpu_backend_render (((Aggregator *) pairing)->backend, frame,
      &pairing->info, mask, buffer);
}

static gboolean
propose (LfxPairing *pairing, gboolean for_mask, GstQuery *query)
{
  if (!for_mask)
    return lfx_cpu_backend_propose (GST_AGGREGATOR_SRC_PAD (pairing), query);
  gst_query_add_allocation_meta (query, GST_VIDEO_META_API_TYPE, NULL);
  return TRUE;
}

static gboolean
sink_query (GstAggregator *aggregator, GstAggregatorPad *pad, GstQuery *query)
{
  if (!parent_class->sink_query (aggregator, pad, query))
    return FALSE;
  lfx_cpu_order_caps (GST_ELEMENT (aggregator), query);
  return TRUE;
}

static gboolean
src_query (GstAggregator *aggregator, GstQuery *query)
{
  if (!parent_class->src_query (aggregator, query))
    return FALSE;
  lfx_cpu_order_caps (GST_ELEMENT (aggregator), query);
  return TRUE;
}

static void
class_init (gpointer klass, gpointer renderer)
{
  parent_class = g_type_class_peek_parent (klass);
  ((AggregatorClass *) klass)->renderer = renderer;
  lfx_element_class_describe (klass, ((LfxCpuRenderer *) renderer)->effect,
      FALSE, LFX_CPU_CAPS, LFX_CPU_MASK_CAPS);
  ((GstAggregatorClass *) klass)->start = start;
  ((GstAggregatorClass *) klass)->stop = stop;
  ((GstAggregatorClass *) klass)->sink_query = sink_query;
  ((GstAggregatorClass *) klass)->src_query = src_query;
  ((LfxPairingClass *) klass)->render = render;
  ((LfxPairingClass *) klass)->propose = propose;
}

static void
instance_init (GTypeInstance *instance, gpointer klass)
{
  ((LfxPairing *) instance)->frames = lfx_frames_attach (GST_ELEMENT (instance),
      ((AggregatorClass *) klass)->renderer->effect);
}

gboolean
lfx_cpu_aggregator_register (GstPlugin *plugin, const LfxCpuRenderer *renderer)
{
  const GTypeInfo info = {
    .class_size = sizeof (AggregatorClass),
    .class_init = class_init,
    .class_data = renderer,
    .instance_size = sizeof (Aggregator),
    .instance_init = instance_init,
  };

  return lfx_element_register (plugin, renderer->effect, FALSE,
      lfx_pairing_register ("GstLightFxAggregator"), &info);
}
