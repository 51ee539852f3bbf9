/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/reference/common.h"

typedef void (*Reference) (GstElement *e, const Scene *scene, Picture *out);

static Reference
find_reference (const gchar *element_name)
{
  static const struct {
    const gchar *effect;
    Reference draw;
  } references[] = {
    { "nightvision", reference_nightvision },
    { "nightgoggles", reference_nightgoggles },
    { "godrays", reference_godrays },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (references); i++) {
    if (g_str_has_suffix (element_name, references[i].effect))
      return references[i].draw;
  }
  g_error ("%s has no reference", element_name);
}

void
memory_clear (Memory *memory)
{
  g_free (memory->trail);
  g_free (memory->denoised);
  g_free (memory->grid);
  g_free (memory->changes);
}

Picture *
reference_render (GstElement *element, const Scene *scene)
{
  const Reference draw =
      find_reference (GST_OBJECT_NAME (gst_element_get_factory (element)));
  const Picture *video = scene->video;
  const gdouble mix = read_number (element, "mix");
  /* Straight colours count by their alpha, which keeps hidden ones hidden. */
  const gboolean straight = draw == reference_godrays &&
      is_set_to (element, "alpha-mode", "straight");
  Picture *out = picture_new (video->width, video->height);
  g_auto (Memory) no_memory = { 0 };
  Scene remembering = *scene;

  if (!scene->memory)
    remembering.memory = &no_memory;
  draw (element, &remembering, out);
  remembering.memory->time = scene->time;
  for (gint i = 0; i < video->width * video->height; i++) {
    const gdouble alpha = lerp (video->pixels[i][3], out->pixels[i][3], mix);
    gdouble share =
        straight && alpha > 0 ? mix * out->pixels[i][3] / alpha : mix;

    if (draw == reference_nightvision && mix < 1)
      share = unpremultiply (mix * out->pixels[i][3], alpha);

    for (gint c = 0; c < 3; c++)
      out->pixels[i][c] =
          lerp (video->pixels[i][c], MAX (out->pixels[i][c], 0), share);
    out->pixels[i][3] = alpha;
  }
  return out;
}
