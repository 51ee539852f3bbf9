/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Frames of every size, laid out in memory in every way. */
#include "pipelines/frames.h"

#include <sys/mman.h>
#include <unistd.h>

#define FILLER 0xa5

typedef struct {
  gint offset, padding; /* bytes before each plane and after each row */
  enum {
    ONE_MEMORY,
    MEMORY_PER_PLANE,
    MEMORY_PER_HALF
  } memories;
} Layout;

static GStrv
formats_to_try (const gchar *element, const gchar *pad)
{
  return ONLY_SMOKE_TESTS ? g_strsplit ("RGBA", ",", -1)
                          : formats_of (element, pad);
}

static gint
row_size (const GstVideoInfo *info, guint plane)
{
  gint size = 0;

  for (guint c = 0; c < info->finfo->n_components; c++) {
    if (info->finfo->plane[c] == plane)
      size = MAX (size,
          GST_VIDEO_INFO_COMP_WIDTH (info, c) *
              GST_VIDEO_INFO_COMP_PSTRIDE (info, c));
  }
  return size;
}

static gint
n_rows (const GstVideoInfo *info, guint plane)
{
  return GST_VIDEO_INFO_COMP_HEIGHT (info, plane ? 1 : 0);
}

/* The last row of each plane has no padding. */
static GstBuffer *
lay_out (GstBuffer *packed, const GstVideoInfo *info, Layout layout)
{
  gsize offsets[GST_VIDEO_MAX_PLANES], ends[GST_VIDEO_MAX_PLANES], size = 0;
  guint n_planes = info->finfo->n_planes;
  gint strides[GST_VIDEO_MAX_PLANES];

  for (guint p = 0; p < n_planes; p++) {
    strides[p] = row_size (info, p) + layout.padding;
    offsets[p] = size + layout.offset;
    ends[p] = size =
        offsets[p] + (gsize) strides[p] * n_rows (info, p) - layout.padding;
  }

  g_autofree guint8 *bytes = memset (g_malloc (size), FILLER, size);
  for (guint p = 0; p < n_planes; p++) {
    for (gsize y = 0; y < (gsize) n_rows (info, p); y++)
      gst_buffer_extract (packed, info->offset[p] + y * info->stride[p],
          bytes + offsets[p] + y * strides[p], row_size (info, p));
  }

  GstBuffer *buffer = gst_buffer_new ();
  for (gsize start = 0, end, p = 0; start < size; start = end) {
    end = layout.memories == MEMORY_PER_PLANE          ? ends[p++]
        : layout.memories == MEMORY_PER_HALF && !start ? size / 2
                                                       : size;
    buffer = gst_buffer_append (buffer,
        gst_buffer_new_memdup (bytes + start, end - start));
  }
  gst_buffer_add_video_meta_full (buffer, 0, info->finfo->format, info->width,
      info->height, n_planes, offsets, strides);
  return buffer;
}

static const Layout layouts[] = {
  { 0, 124 },
  { 0, 0, MEMORY_PER_PLANE },
  { 64, 28, MEMORY_PER_PLANE },
  { 1, 0 },
  { 3, 5 },
  { 0, 4, MEMORY_PER_HALF },
};

/* The rest never reach a GL element: glupload cannot take them. */
static gsize
n_layouts (const gchar *element)
{
  return element_is_gl (element) ? 4 : G_N_ELEMENTS (layouts);
}

/* Nor can it take a stride that is no whole number of pixels. */
static Layout
layout_for (const gchar *element, const GstVideoInfo *info, gsize index)
{
  Layout layout = layouts[index];

  if (element_is_gl (element))
    layout.padding -= layout.padding % info->finfo->pixel_stride[0];
  return layout;
}

GST_START_TEST (every_layout_gives_the_same_pixels)
{
  const gchar *element = element_name (__i__);
  g_auto (GStrv) formats = formats_to_try (element, "src");

  for (gchar **format = formats; *format; format++) {
    GstVideoInfo info = video_info (*format, 33, 17, NULL);
    g_autoptr (GstBuffer) packed = photo_frame (&info);
    g_autoptr (GstBuffer) expected = render_once (element, &info, packed);

    for (gsize i = 0; i < 2 * n_layouts (element); i++) {
      g_autoptr (Rig) rig = rig_with_info (element, &info);
      GstBuffer *input =
          lay_out (packed, &info, layout_for (element, &info, i / 2));
      g_autoptr (GstBuffer) shared = i % 2 ? gst_buffer_ref (input) : NULL;
      g_autoptr (GstBuffer) output = push_and_pull (rig, input, 0);

      assert_same_frames (output, expected, &info);
    }
  }
}
GST_END_TEST;

/* Takes @mask. */
static GstBuffer *
render_masked (const gchar *element, const GstVideoInfo *info,
    const GstVideoInfo *mask_info, GstBuffer *mask)
{
  g_autoptr (Rig) rig = rig_with_info (element, info);
  g_autoptr (GstBuffer) input = photo_frame (info);

  rig_push_mask (rig, mask_info, mask);
  return rig_process (rig, input, 0);
}

GST_START_TEST (every_mask_layout_gives_the_same_pixels)
{
  const gchar *element = masked_name (__i__);
  g_auto (GStrv) formats = formats_to_try (element, "mask");
  GstVideoInfo info = video_info ("RGBA", 48, 36, NULL);

  for (gchar **format = formats; *format; format++) {
    GstVideoInfo mask_info = video_info (*format, 33, 17, NULL);
    g_autoptr (GstBuffer) packed = photo_frame (&mask_info);
    g_autoptr (GstBuffer) expected =
        render_masked (element, &info, &mask_info, gst_buffer_ref (packed));

    for (gsize i = 0; i < n_layouts (element); i++) {
      g_autoptr (GstBuffer) output = render_masked (element, &info, &mask_info,
          lay_out (packed, &mask_info, layout_for (element, &mask_info, i)));

      assert_same_frames (output, expected, &info);
    }
  }
}
GST_END_TEST;

static void
unmap_pages (gpointer data)
{
  const GstMapInfo *pages = data;

  munmap (pages->data, pages->size);
  g_free (data);
}

/* A copy that ends or starts at a page that may not be touched. Sanitizers do
 * not see what ORC's code reads. */
static GstBuffer *
fence (GstBuffer *packed, const GstVideoInfo *info, gboolean at_end)
{
  g_autoptr (GstBuffer) tight = lay_out (packed, info, (Layout){ 0 });
  gsize page = sysconf (_SC_PAGESIZE), size = gst_buffer_get_size (tight);
  gsize room = (size + page - 1) / page * page;
  GstMapInfo *pages = g_new (GstMapInfo, 1);

  pages->size = room + 2 * page;
  pages->data =
      mmap (NULL, pages->size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  fail_if (mprotect (pages->data + page, room, PROT_READ | PROT_WRITE));

  guint8 *data = pages->data + page + (at_end ? room - size : 0);
  gst_buffer_extract (tight, 0, data, size);

  GstBuffer *buffer =
      gst_buffer_new_wrapped_full (0, data, size, 0, size, pages, unmap_pages);
  const GstVideoMeta *meta = gst_buffer_get_video_meta (tight);
  gst_buffer_add_video_meta_full (buffer, 0, meta->format, meta->width,
      meta->height, meta->n_planes, (gsize *) meta->offset,
      (gint *) meta->stride);
  return buffer;
}

static const struct {
  gint width, height;
} sizes[] = { { 1, 1 }, { 2, 2 }, { 3, 1 }, { 1, 67 }, { 321, 241 },
  { 1246, 6 }, { 36, 130 }, { 16384, 2 }, { 2, 16384 } };

/* In place, a pixel that is left out keeps the input; in a new buffer it does
 * not. So the two agree only if every pixel is written. */
GST_START_TEST (every_size_is_written_whole_and_within_bounds)
{
  const gchar *element = element_name (__i__);
  g_auto (GStrv) formats = formats_to_try (element, "src");

  for (gchar **format = formats; *format; format++) {
    for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++) {
      /* A GL blur needs a border, which Mesa's largest texture must hold. */
      gint most = element_is_gl (element) ? 16380 : 16384;
      GstVideoInfo info = video_info (*format, MIN (sizes[i].width, most),
          MIN (sizes[i].height, most), NULL);
      g_autoptr (Rig) rig = rig_with_info (element, &info);
      g_autoptr (GstBuffer) packed = photo_frame (&info);
      g_autoptr (GstBuffer) expected =
          push_and_pull (rig, gst_buffer_ref (packed), 0);

      for (gint at_end = 0; at_end < 2; at_end++) {
        g_autoptr (GstBuffer) output =
            push_and_pull (rig, fence (packed, &info, at_end), 0);

        assert_same_frames (output, expected, &info);
      }
    }
  }
}
GST_END_TEST;

/* The defaults leave most kernels unused. Here format and size also change from
 * each frame to the next. */
GST_START_TEST (every_preset_stays_within_bounds)
{
  const gchar *element = element_name (__i__);
  g_autoptr (Rig) lister = rig_new ("%s", element);
  g_auto (GStrv) presets =
      gst_preset_get_preset_names (GST_PRESET (lister->element));
  g_auto (GStrv) formats = formats_to_try (element, "src");
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (gchar **preset = presets; *preset; preset++) {
    g_autoptr (Rig) in_place = rig_new ("%s preset=%s", element, *preset);
    g_autoptr (Rig) copying = rig_new ("%s preset=%s", element, *preset);

    for (gint i = 0; formats[i]; i++) {
      const gint width = g_rand_int_range (random, 1, 80);
      const GstVideoInfo info = video_info (formats[i], width,
          g_rand_int_range (random, 1, 40), NULL);
      const GstClockTime pts = (GstClockTime) i * GST_SECOND / 25;
      g_autoptr (GstBuffer) packed = photo_frame (&info);

      rig_set_info (in_place, &info);
      rig_set_info (copying, &info);

      g_autoptr (GstBuffer) output = push_and_pull (in_place,
          fence (packed, &info, g_rand_boolean (random)), pts);
      g_autoptr (GstBuffer) expected =
          push_and_pull (copying, gst_buffer_ref (packed), pts);
      assert_same_frames (output, expected, &info);
    }
  }
}
GST_END_TEST;

GST_START_TEST (masks_of_every_size_are_read_within_bounds)
{
  const gchar *element = masked_name (__i__);
  g_auto (GStrv) formats = formats_to_try (element, "mask");
  GstVideoInfo info = video_info ("RGBA", 36, 130, NULL);

  for (gchar **format = formats; *format; format++) {
    for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++) {
      GstVideoInfo mask_info =
          video_info (*format, sizes[i].width, sizes[i].height, NULL);
      g_autoptr (GstBuffer) packed = photo_frame (&mask_info);
      g_autoptr (GstBuffer) at_start = render_masked (element, &info,
          &mask_info, fence (packed, &mask_info, FALSE));
      g_autoptr (GstBuffer) at_end = render_masked (element, &info, &mask_info,
          fence (packed, &mask_info, TRUE));

      assert_same_frames (at_start, at_end, &info);
    }
  }
}
GST_END_TEST;

/* Only the CPU elements draw in the buffer that they are given. */
GST_START_TEST (draws_in_place_and_leaves_the_padding)
{
  GstVideoInfo info = video_info ("RGBA", 33, 17, NULL);
  g_autoptr (Rig) rig = rig_with_info (element_name (__i__), &info);
  g_autoptr (GstBuffer) packed = photo_frame (&info);
  GstBuffer *input = lay_out (packed, &info, layouts[0]);
  gconstpointer memory = gst_buffer_peek_memory (input, 0);
  g_autoptr (GstBuffer) output = push_and_pull (rig, input, 0);
  guint8 filler[124];

  fail_unless (gst_buffer_peek_memory (output, 0) == memory);
  fail_unless (frames_differ_by (output, packed, &info) > 0);
  memset (filler, FILLER, sizeof filler);
  for (gsize y = 1; y < 17; y++)
    fail_if (gst_buffer_memcmp (output, y * 256 - sizeof filler, filler,
        sizeof filler));
}
GST_END_TEST;

/* A decoder shares only some of its frames, so both kinds go downstream. */
GST_START_TEST (the_copy_of_a_shared_frame_has_a_video_meta_too)
{
  const gchar *element = element_name (__i__);
  GstVideoInfo info = video_info (camera_format (element), 34, 18, NULL);
  g_autoptr (Rig) rig = rig_with_info (element, &info);
  g_autoptr (GstBuffer) input = photo_frame (&info);

  if (!gst_buffer_get_video_meta (input))
    gst_buffer_add_video_meta (input, GST_VIDEO_FRAME_FLAG_NONE,
        GST_VIDEO_INFO_FORMAT (&info), info.width, info.height);
  GST_BUFFER_PTS (input) = 0;
  gst_harness_push (rig->video, gst_buffer_ref (input));

  g_autoptr (GstBuffer) output = gst_harness_pull (rig->video);
  fail_unless (output != input && gst_buffer_get_video_meta (output));
}
GST_END_TEST;

/* No GL element is sent a crop meta, since glupload does not offer to take one.
 */
GST_START_TEST (a_crop_meta_is_the_same_as_cropping_first)
{
  const gchar *element = element_name (__i__);
  g_auto (GStrv) formats = formats_to_try (element, "src");
  GstVideoInfo source = video_info ("RGBA", 64, 48, NULL);
  g_autoptr (GstBuffer) photo = photo_frame (&source);
  g_autoptr (Picture) whole = picture_decode (photo, &source);
  g_autoptr (Picture) part = picture_new (40, 30);

  for (gint y = 0; y < 30; y++)
    memcpy (picture_at (part, 0, y), picture_at (whole, 8, y + 6),
        sizeof (gdouble[40][4]));

  for (gchar **format = formats; *format; format++) {
    GstVideoInfo large = video_info (*format, 64, 48, NULL),
                 info = video_info (*format, 40, 30, NULL);
    g_autoptr (GstBuffer) cropped = picture_encode (part, &info);
    g_autoptr (GstBuffer) expected = render_once (element, &info, cropped);
    g_autoptr (Rig) rig = rig_with_info (element, &info);
    g_autoptr (GstBuffer) input = picture_encode (whole, &large);
    GstVideoCropMeta *crop = gst_buffer_add_video_crop_meta (input);

    crop->x = 8, crop->y = 6, crop->width = 40, crop->height = 30;
    gst_buffer_add_video_meta (input, 0, large.finfo->format, 64, 48);

    g_autoptr (GstBuffer) copied =
        push_and_pull (rig, gst_buffer_ref (input), 0);
    fail_if (gst_buffer_get_video_crop_meta (copied));
    assert_same_frames (copied, expected, &info);

    g_autoptr (GstBuffer) in_place = rig_process (rig, input, 0);
    GstVideoMeta *meta = gst_buffer_get_video_meta (in_place);
    fail_unless (gst_buffer_get_video_crop_meta (in_place)->x == 8);
    for (guint p = 0; p < meta->n_planes; p++)
      meta->offset[p] +=
          (6 >> (p ? large.finfo->h_sub[1] : 0)) * meta->stride[p] +
          row_size (&large, p) / 8;
    meta->width = 40, meta->height = 30;
    assert_same_frames (in_place, expected, &info);
  }
}
GST_END_TEST;

static Suite *
layouts_suite (void)
{
  Suite *suite = suite_create ("layouts");
  TCase *tcase = add_case (suite);

  add_for_elements (tcase, every_layout_gives_the_same_pixels);
  add_for_masked (tcase, every_mask_layout_gives_the_same_pixels);
  add_for_elements (tcase, every_size_is_written_whole_and_within_bounds);
  add_for_masked (tcase, masks_of_every_size_are_read_within_bounds);
  if (!*twin_prefix ()) {
    add_for_elements (tcase, every_preset_stays_within_bounds);
    add_for_elements (tcase, draws_in_place_and_leaves_the_padding);
    add_for_elements (tcase, a_crop_meta_is_the_same_as_cropping_first);
  }
  add_for_elements (tcase, the_copy_of_a_shared_frame_has_a_video_meta_too);
  return suite;
}

GST_CHECK_MAIN (layouts);
