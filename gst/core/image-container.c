/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "core/image-container.h"

#include <gst/gst.h>
#include <string.h>

#define EXIF_ORIENTATION 0x0112
#define EXIF_ENTRY_SIZE 12
/* Some writers keep the prefix that EXIF has in a JPEG. */
#define EXIF_PREFIX "Exif\0\0"

#define JPEG_FIRST_RESTART 0xd0
#define JPEG_END 0xd9

static gboolean
read_at (FILE *stream, gint64 offset, guint8 *bytes, gsize size)
{
  return offset <= G_MAXLONG && fseek (stream, (long) offset, SEEK_SET) == 0 &&
      fread (bytes, size, 1, stream) == 1;
}

static gboolean
has_size (FILE *stream, gint64 size)
{
  guint8 last;

  return size == 0 || read_at (stream, size - 1, &last, 1);
}

/* A file's fields lie at any address, where GST_READ_UINT16_LE and its like are
 * undefined behaviour on x86. */
static guint16
read_16 (const guint8 *bytes, gint byte_order)
{
  guint16 value;

  memcpy (&value, bytes, sizeof value);
  return byte_order == G_BYTE_ORDER ? value : GUINT16_SWAP_LE_BE (value);
}

static guint32
read_32 (const guint8 *bytes, gint byte_order)
{
  guint32 value;

  memcpy (&value, bytes, sizeof value);
  return byte_order == G_BYTE_ORDER ? value : GUINT32_SWAP_LE_BE (value);
}

static gint
read_exif_orientation (FILE *stream, gint64 start)
{
  const gsize prefix_size = sizeof EXIF_PREFIX - 1;
  guint8 bytes[EXIF_ENTRY_SIZE];

  if (read_at (stream, start, bytes, prefix_size) &&
      memcmp (bytes, EXIF_PREFIX, prefix_size) == 0)
    start += (gint64) prefix_size;
  if (!read_at (stream, start, bytes, 8))
    return 0;

  const gint byte_order = bytes[0] == 'M' ? G_BIG_ENDIAN : G_LITTLE_ENDIAN;
  if (!read_at (stream, start + read_32 (bytes + 4, byte_order), bytes, 2))
    return 0;
  for (guint n = read_16 (bytes, byte_order);
       n > 0 && fread (bytes, EXIF_ENTRY_SIZE, 1, stream) == 1; n--) {
    if (read_16 (bytes, byte_order) == EXIF_ORIENTATION)
      return read_16 (bytes + 8, byte_order);
  }
  return 0;
}

/* A chunk has its length, its type, its data and a checksum. */
static gint
read_png_orientation (FILE *stream)
{
  guint8 head[8];

  for (gint64 at = 8; read_at (stream, at, head, sizeof head);
       at += 12 + (gint64) read_32 (head, G_BIG_ENDIAN)) {
    if (memcmp (head + 4, "eXIf", 4) == 0)
      return read_exif_orientation (stream, at + 8);
    if (memcmp (head + 4, "IEND", 4) == 0)
      break;
  }
  return 0;
}

/* A chunk has its type, its length, and its data padded to an even size. */
static gint
read_webp_orientation (FILE *stream, gint64 size)
{
  guint8 head[8];

  for (gint64 at = 12; at < size && read_at (stream, at, head, sizeof head);) {
    if (memcmp (head, "EXIF", 4) == 0)
      return read_exif_orientation (stream, at + 8);
    at += 8 + GST_ROUND_UP_2 ((gint64) read_32 (head + 4, G_LITTLE_ENDIAN));
  }
  return 0;
}

/* Segments are skipped whole, since a thumbnail in one has its own end. */
static gboolean
jpeg_has_its_end (FILE *stream)
{
  gint byte, before = 0;
  guint8 length[2];

  if (fseek (stream, 0, SEEK_SET) != 0)
    return FALSE;
  for (; (byte = getc (stream)) != EOF; before = byte) {
    if (before != 0xff || byte <= 1 || byte == 0xff)
      continue;
    if (byte == JPEG_END)
      return TRUE;
    if ((byte < JPEG_FIRST_RESTART || byte > JPEG_END) &&
        (fread (length, sizeof length, 1, stream) != 1 ||
            fseek (stream, MAX (read_16 (length, G_BIG_ENDIAN) - 2, 0),
                SEEK_CUR) != 0))
      break;
  }
  return FALSE;
}

/* By the size of the pixels, since writers get that of the file wrong. */
static gboolean
bmp_is_cut_short (FILE *stream)
{
  guint8 head[38];

  if (!read_at (stream, 0, head, sizeof head) ||
      read_32 (head + 14, G_LITTLE_ENDIAN) < 40)
    return FALSE;

  const guint32 compression = read_32 (head + 30, G_LITTLE_ENDIAN);
  const gint64 width = MIN (read_32 (head + 18, G_LITTLE_ENDIAN), G_MAXUINT16);
  const gint64 height = (gint32) read_32 (head + 22, G_LITTLE_ENDIAN);
  const gint64 size = compression == 1 || compression == 2
      ? read_32 (head + 34, G_LITTLE_ENDIAN)
      : (width * read_16 (head + 28, G_LITTLE_ENDIAN) + 31) / 32 * 4 *
          ABS (height);
  return !has_size (stream, read_32 (head + 10, G_LITTLE_ENDIAN) + size);
}

LfxImageContainer
lfx_image_container_inspect (FILE *stream)
{
  LfxImageContainer container = { 0 };
  guint8 head[12] = { 0 };

  if (!read_at (stream, 0, head, sizeof head))
    head[0] = 0;
  if (memcmp (head, "\xff\xd8\xff", 3) == 0) {
    container.is_jpeg = TRUE;
    container.is_cut_short = !jpeg_has_its_end (stream);
  } else if (memcmp (head, "\x89PNG", 4) == 0) {
    container.orientation = read_png_orientation (stream);
  } else if (memcmp (head, "BM", 2) == 0) {
    container.is_cut_short = bmp_is_cut_short (stream);
  } else if (memcmp (head, "RIFF", 4) == 0 &&
      memcmp (head + 8, "WEBP", 4) == 0) {
    const gint64 size = 8 + (gint64) read_32 (head + 4, G_LITTLE_ENDIAN);

    container.is_cut_short = !has_size (stream, size);
    container.orientation = read_webp_orientation (stream, size);
  }
  (void) fseek (stream, 0, SEEK_SET);
  clearerr (stream);
  return container;
}
