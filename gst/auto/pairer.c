/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "auto/pairer.h"

#include "auto/caps.h"
#include "element/register.h"
#include "mask/pairing.h"

#define FACTORY_NAME "lightfxpairer"

typedef struct {
  LfxPairing parent;
  LfxMask *mask;
  GstSample *sample;
} Pairer;

static const LfxProperty no_properties[] = { { NULL } };
static const LfxEffect no_effect = {
  .name = "pairer",
  .title = "Mask pairer",
  .description = "Pairs video and mask inside an auto element",
  .properties = no_properties,
  .params_size = sizeof (LfxParams),
  .takes_mask = TRUE,
};

static GstAggregatorClass *parent_class;

static GstFlowReturn
render (LfxPairing *pairing, const LfxFrameParams *frame, LfxMask *mask,
    GstBuffer **buffer)
{
  Pairer *self = (Pairer *) pairing;

  self->mask = mask;
  gst_mini_object_replace ((GstMiniObject **) &self->sample,
      (GstMiniObject *) pairing->mask_sample);
  return GST_FLOW_OK;
}

/* Running ahead of the twin would pair frames that a later seek could still
 * have given their right masks. */
static GstFlowReturn
aggregate (GstAggregator *aggregator, gboolean timeout)
{
  GstFlowReturn flow = parent_class->aggregate (aggregator, timeout);
  g_autoptr (GstQuery) barrier = gst_query_new_custom (LFX_QUERY_BARRIER, NULL);

  if (flow == GST_FLOW_OK)
    gst_pad_peer_query (aggregator->srcpad, barrier);
  return flow;
}

static gboolean
propose (LfxPairing *pairing, gboolean for_mask, GstQuery *query)
{
  if (!for_mask)
    return gst_pad_peer_query (GST_AGGREGATOR_SRC_PAD (pairing), query);
  gst_query_add_allocation_meta (query, GST_VIDEO_META_API_TYPE, NULL);
  /* The twin holds those of the frames that it has not yet drawn. */
  lfx_video_buffer_reserve (query, 3);
  return TRUE;
}

static gboolean
stop (GstAggregator *aggregator)
{
  g_clear_pointer (&((Pairer *) aggregator)->sample, gst_sample_unref);
  return parent_class->stop (aggregator);
}

static void
class_init (gpointer klass, gpointer data)
{
  parent_class = g_type_class_peek_parent (klass);
  lfx_element_class_describe_pairer (klass, &no_effect, LFX_AUTO_CAPS);
  /* GES would offer the properties of an "Effect" to the user. */
  gst_element_class_add_static_metadata (klass, GST_ELEMENT_METADATA_KLASS,
      "Generic");
  ((GstAggregatorClass *) klass)->stop = stop;
  ((GstAggregatorClass *) klass)->aggregate = aggregate;
  ((LfxPairingClass *) klass)->render = render;
  ((LfxPairingClass *) klass)->propose = propose;
}

static void
instance_init (GTypeInstance *instance, gpointer klass)
{
  ((LfxPairing *) instance)->frames =
      lfx_frames_attach (GST_ELEMENT (instance), &no_effect);
}

/* GES wants a factory of each element in an effect. One without a plugin stays
 * out of the list that users see. */
static gpointer
register_factory (gpointer unused)
{
  gst_element_register (NULL, FACTORY_NAME, GST_RANK_NONE,
      g_type_register_static_simple (lfx_pairing_register (
                                         "GstLightFxAggregator"),
          "GstLightFxPairer", sizeof (LfxPairingClass), class_init,
          sizeof (Pairer), instance_init, 0));
  return NULL;
}

GstElement *
lfx_pairer_new (void)
{
  static GOnce once = G_ONCE_INIT;

  g_once (&once, register_factory, NULL);
  /* The twin drops late frames, as the qos property says. */
  return gst_element_factory_make_full (FACTORY_NAME, "name", "pairer", "qos",
      FALSE, NULL);
}

LfxMask *
lfx_pairer_get_mask (GstElement *pairer, GstSample **sample)
{
  *sample = ((Pairer *) pairer)->sample;
  return ((Pairer *) pairer)->mask;
}
