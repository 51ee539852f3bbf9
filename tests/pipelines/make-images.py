# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later
"""Saves one black-and-white picture in each way that people do, into a new folder."""
import shutil
import struct
import sys
import zlib
from pathlib import Path

from PIL import Image, ImageOps

folder = Path(sys.argv[1])
shutil.rmtree(folder, ignore_errors=True)
folder.mkdir()

# Its edges lie on JPEG's blocks, so that every format holds it exactly.
grey = Image.new("L", (64, 48))
grey.paste(255, (16, 0, 32, 32))
grey.paste(255, (32, 16, 64, 32))
inverse = grey.point(lambda level: 255 - level)

grey.save(folder / "grey.png")
grey.save(folder / "grey.jpg", quality=100)
grey.convert("RGB").save(folder / "rgb.png")
grey.convert("RGB").save(folder / "rgb.jpg", quality=100)
grey.convert("RGB").save(folder / "forêt d'été (2).png")
grey.convert("RGBA").save(folder / "opaque-rgba.png")
grey.convert("LA").save(folder / "opaque-grey-alpha.png")
grey.convert("RGB").quantize(2).save(folder / "palette.png")
grey.convert("1").save(folder / "1-bit.png")
Image.frombytes("I;16", grey.size, bytes(b for b in grey.tobytes() for _ in "hl")).save(
    folder / "16-bit.png")

# Pillow cannot write 16 bits with alpha.
rows = b"".join(
    b"\0" + b"".join(bytes([grey.getpixel((x, y))] * 6 + [255] * 2) for x in range(grey.width))
    for y in range(grey.height))
chunks = (b"IHDR" + struct.pack(">IIBB3x", *grey.size, 16, 6), b"IDAT" + zlib.compress(rows),
          b"IEND")
(folder / "opaque-16-bit-rgba.png").write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(
    struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    for chunk in chunks))

# What is white in the others is opaque in a mask, and transparent in a layer.
black = Image.new("L", grey.size)
for use, alpha in (("mask", grey), ("layer", inverse)):
    Image.merge("RGBA", (black, black, black, alpha)).save(folder / f"{use}-cut-out.png")
    Image.merge("LA", (black, alpha)).save(folder / f"{use}-grey-cut-out.png")
    indexed = Image.frombytes("P", grey.size, alpha.point(lambda level: level // 255).tobytes())
    indexed.putpalette([0] * 6)
    indexed.save(folder / f"{use}-palette-cut-out.png", transparency=0)

# These are for the properties that name a file: through decodebin, most of them fail or turn.
grey.convert("CMYK").save(folder / "location-cmyk.jpg", quality=100)
grey.save(folder / "location-progressive.jpg", quality=100, progressive=True)
grey.save(folder / "location-png-named.jpg", "PNG")
grey.save(folder / "location-png-named.tga", "PNG")
grey.save(folder / "location-grey.gif")
grey.save(folder / "location-animated.gif", save_all=True, append_images=[inverse], duration=5000)
grey.convert("RGB").save(folder / "location-rle.TGA", compression="tga_rle")
grey.convert("CMYK").save(folder / "location-cmyk.tif")
grey.convert("1").save(folder / "location-fax.tif", compression="group4")
for suffix in "bmp", "ppm", "tga", "tif":
    grey.convert("RGB").save(folder / f"location-rgb.{suffix}")
grey.save(folder / "location-lossless.webp", lossless=True)
for orientation in range(2, 9):
    exif = Image.Exif()
    exif[0x0112] = {6: 8, 8: 6}.get(orientation, orientation)
    tagged = grey.copy()
    tagged.info["exif"] = exif.tobytes()
    stored = ImageOps.exif_transpose(tagged)
    exif[0x0112] = orientation
    stored.save(folder / f"location-turned-{orientation}.jpg", quality=100, exif=exif)
    stored.save(folder / f"location-turned-{orientation}.tif", tiffinfo={0x0112: orientation})
    exif.endian = "<>"[orientation % 2]
    stored.save(folder / f"location-turned-{orientation}.png", exif=exif)
    stored.save(folder / f"location-turned-{orientation}.webp", lossless=True, exif=exif)

# A phone appends a film to a photo.
photo = (folder / "rgb.jpg").read_bytes()
(folder / "location-with-film.jpg").write_bytes(photo + b"\xff\xda\xff\xff" * 9)
