/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The EXIF orientation of a PNG or WebP, which gdk-pixbuf does not pass on. */
#include "core/image-file.h"

#include <gst/gst.h>
#include <string.h>

#define EXIF_ORIENTATION 0x0112
#define EXIF_ENTRY_SIZE 12
/* Some writers keep the prefix that EXIF has in a JPEG. */
#define EXIF_PREFIX "Exif\0\0"

static gboolean
read_at (FILE *stream, gint64 offset, guint8 *bytes, gsize size)
{
  return offset <= G_MAXLONG && fseek (stream, (long) offset, SEEK_SET) == 0 &&
      fread (bytes, size, 1, stream) == 1;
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
read_webp_orientation (FILE *stream)
{
  guint8 head[8];

  for (gint64 at = 12; read_at (stream, at, head, sizeof head);) {
    if (memcmp (head, "EXIF", 4) == 0)
      return read_exif_orientation (stream, at + 8);
    at += 8 + GST_ROUND_UP_2 ((gint64) read_32 (head + 4, G_LITTLE_ENDIAN));
  }
  return 0;
}

gint
lfx_image_read_orientation (FILE *stream)
{
  guint8 head[12];

  if (!read_at (stream, 0, head, sizeof head))
    return 0;
  if (memcmp (head, "\x89PNG", 4) == 0)
    return read_png_orientation (stream);
  return memcmp (head + 8, "WEBP", 4) == 0 ? read_webp_orientation (stream) : 0;
}
