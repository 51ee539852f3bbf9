/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Large frames, and the memory that the elements take for them. */
#include "pipelines/heap.h"
#include "pipelines/frames.h"

#define FILLER 0xb4

static GstBuffer *
flat_frame (const GstVideoInfo *info)
{
  GstBuffer *buffer = gst_buffer_new_allocate (NULL, info->size, NULL);

  gst_buffer_memset (buffer, 0, FILLER, info->size);
  return buffer;
}

/* In 32-bit RGB. */
static GstBuffer *
four_lamps (const GstVideoInfo *info)
{
  GstBuffer *buffer = flat_frame (info);
  const gsize side = info->height / 10, stride = info->stride[0];

  for (gsize lamp = 0; lamp < 4; lamp++) {
    for (gsize y = 0; y < side; y++)
      gst_buffer_memset (buffer,
          (lamp / 2 * 6 * side + side + y) * stride +
              (lamp % 2 * 12 + 2) * side * 4,
          0xff, side * 4);
  }
  return buffer;
}

/* Every feature that keeps a plane, at its most costly. */
static const gchar *
costly_settings (const gchar *element)
{
  if (strstr (element, "nightvision"))
    return "persistence=1 halo-size=0.0005 distortion=1 scale=3 noise-size=0 "
           "denoise=1 local-gain=1 infrared=1 honeycomb=1 blemishes=1 "
           "scintillation=1 blur=0.0003";
  if (strstr (element, "nightgoggles"))
    return "blur=0.0003 lens-edge=0 lens-shape=quad auto-gain=true";
  if (strstr (element, "godrays"))
    return "light-size=8 length=0.5 light-x=-0.5 shimmer=1 edges=0.5 streaks=1 "
           "definition=1 reach=1 source-color=1 threshold=0 light-mode=track "
           "lights=4";
  return "";
}

/* In 32-bit frames, apart from the one that it draws in. */
static gdouble
working_memory (const gchar *element, gboolean costly, GstVideoInfo info)
{
  const gint width = info.width, height = info.height;
  GstBuffer *buffer = four_lamps (&info);
  g_autoptr (Rig) rig = rig_new ("%s n-threads=2 %s", element,
      costly ? costly_settings (element) : "");
  gint64 before = heap_in_use ();

  rig_set_info (rig, &info);
  buffer = push_and_pull (rig, buffer, 0);

  gdouble frames = (gdouble) (heap_in_use () - before) / (4.0 * width * height);
  g_print ("%s%s, %dx%d: %.2f frames\n", element, costly ? " at most" : "",
      width, height, frames);
  gst_buffer_unref (buffer);
  return frames;
}

GST_START_TEST (memory_per_pixel_is_level_from_1080p_to_8k)
{
  for (gboolean costly = FALSE; costly <= TRUE; costly++) {
    gdouble small = working_memory (element_name (__i__), costly,
        video_info ("RGBA", 1920, 1080, NULL));
    gdouble large = working_memory (element_name (__i__), costly,
        video_info ("RGBA", 7680, 4320, NULL));

    fail_unless (small > 0 && small <= 4 && large <= 4);
    fail_unless (large <= small * 1.1);
  }
}
GST_END_TEST;

/* RGB has the largest working picture. */
GST_START_TEST (hdr_takes_one_more_picture)
{
  const gchar *element = element_name (__i__);
  const gdouble sdr =
      working_memory (element, FALSE, video_info ("ARGB64", 1920, 1080, NULL));
  const gdouble hdr = working_memory (element, FALSE,
      video_info ("ARGB64", 1920, 1080, "colorimetry=1:1:14:7"));

  fail_unless (hdr <= 4 && hdr - sdr <= 2.25);
}
GST_END_TEST;

/* A flat frame looks the same at any size, once what is per pixel is off. */
GST_START_TEST (an_8k_frame_looks_like_a_small_one)
{
  const gchar *element = element_name (__i__);
  g_autofree gchar *description = g_strconcat (element,
      strstr (element, "nightvision") ? " scanlines=0" : "",
      without_noise (element), NULL);
  /* An odd factor keeps the centres of pixels in line. */
  GstVideoInfo small = video_info ("RGBA", 512, 288, NULL);
  GstVideoInfo large = video_info ("RGBA", 7680, 4320, NULL);
  g_autoptr (Rig) rig = rig_with_info (description, &large);
  g_autoptr (GstBuffer) input = flat_frame (&small);
  g_autoptr (GstBuffer) expected = render_once (description, &small, input);
  g_autoptr (GstBuffer) output = push_and_pull (rig, flat_frame (&large), 0);
  g_autoptr (GstBuffer) sampled = flat_frame (&small);
  GstMapInfo map;

  fail_unless (gst_buffer_map (output, &map, GST_MAP_READ));
  for (gsize i = 0; i < small.size / 4; i++)
    gst_buffer_fill (sampled, 4 * i,
        map.data + (i / 512 * 15 + 7) * large.stride[0] +
            (i % 512 * 15 + 7) * 4,
        4);
  gst_buffer_unmap (output, &map);
  fail_unless (frames_psnr (sampled, expected, &small) > 44, "%f dB",
      frames_psnr (sampled, expected, &small));
}
GST_END_TEST;

static Suite *
memory_suite (void)
{
  Suite *suite = suite_create ("memory");
  TCase *tcase = add_case (suite);

  /* A driver need not keep its textures on the heap. */
  if (!*twin_prefix ()) {
    add_for_elements (tcase, memory_per_pixel_is_level_from_1080p_to_8k);
    add_for_elements (tcase, hdr_takes_one_more_picture);
  }
  add_for_elements (tcase, an_8k_frame_looks_like_a_small_one);
  return suite;
}

GST_CHECK_MAIN (memory);
