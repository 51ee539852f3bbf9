# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later
"""Remakes every picture in docs/images from docs/photos, with the built plugin."""

import re
import subprocess
from pathlib import Path
from tempfile import NamedTemporaryFile

from PIL import Image, ImageDraw, ImageFont, ImageOps

DOCS = Path(__file__).resolve().parent.parent
IMAGES = DOCS / "images"
WIDTH, HEIGHT = 640, 360
GAP = 6
RATE = 12

BRIDGE, FIELD = "night-bridge-lamps.jpg", "night-dark-field.jpg"
FOREST = "rays-forest.jpg"
TITLE = "DAWN"  # drawn on nothing, and shown over FIELD

# A photograph, an element with its settings, and a label.
Tile = tuple[str, str, str]


def load(photo: str) -> Image.Image:
    if photo == TITLE:
        title = Image.new("RGBA", (WIDTH, HEIGHT))
        ImageDraw.Draw(title).text((WIDTH / 2, HEIGHT / 2), TITLE, "#ffb040",
                                   ImageFont.truetype("DejaVuSans-Bold.ttf", 90), anchor="mm")
        return title
    return ImageOps.fit(Image.open(DOCS / "photos" / photo), (WIDTH, HEIGHT),
                        Image.Resampling.LANCZOS, centering=(0.5, 0.15)).convert("RGBA")


def render(photo: str, effect: str, n_frames: int = 1) -> list[Image.Image]:
    picture, behind = load(photo), load(FIELD)
    with NamedTemporaryFile() as source:
        picture.save(source, "PNG")
        source.flush()
        pixels = subprocess.check_output(
            f"gst-launch-1.0 -q filesrc location={source.name} ! pngdec "
            f"! imagefreeze num-buffers={n_frames} ! video/x-raw,format=RGBA,framerate={RATE}/1 "
            f"! {effect} ! fdsink", shell=True)
    size = 4 * WIDTH * HEIGHT
    frames = [Image.frombytes("RGBA", picture.size, pixels[i * size:(i + 1) * size])
              for i in range(n_frames)]
    return [Image.alpha_composite(behind, frame).convert("RGB") for frame in frames]


def labelled(picture: Image.Image, label: str) -> Image.Image:
    draw = ImageDraw.Draw(picture, "RGBA")
    font = ImageFont.truetype("DejaVuSans.ttf", 22)
    draw.rectangle((0, HEIGHT - 38, draw.textlength(label, font) + 20, HEIGHT), (0, 0, 0, 170))
    draw.text((10, HEIGHT - 19), label, "white", font, anchor="lm")
    return picture


def save_sheet(name: str, columns: int, pictures: list[Image.Image]) -> None:
    rows = -(-len(pictures) // columns)
    size = (columns * (WIDTH + GAP) - GAP, rows * (HEIGHT + GAP) - GAP)
    sheet = Image.new("RGB", size, "white")
    for i, picture in enumerate(pictures):
        sheet.paste(picture, (i % columns * (WIDTH + GAP), i // columns * (HEIGHT + GAP)))
    sheet.save(IMAGES / f"{name}.jpg", quality=82, optimize=True)


def stills(tiles: list[Tile]) -> list[Image.Image]:
    return [labelled(render(photo, effect)[0], label) for photo, effect, label in tiles]


def original(photo: str) -> Tile:
    return photo, "identity", "input"


def varied(photo: str, effect: str, *settings: str) -> list[Tile]:
    return [(photo, f"{effect} {setting}", setting or "defaults") for setting in settings]


def presets(photo: str, effect: str, *names: str) -> list[Tile]:
    return [(photo, f"{effect} preset={name}", name) for name in names]


def looks(effect: str, *photos: str) -> list[Tile]:
    """The rows of the first table on the effect's page, each on its photograph."""
    page = (DOCS / f"{effect}.md").read_text("utf-8").partition("\n## ")[0]
    rows = re.findall(r"^\| (.*) \| `(.*)` \|$", page, re.M)
    return [(photo, f"{effect} {settings}", look)
            for photo, (look, settings) in zip(photos, rows, strict=True)]


def save_animation() -> None:
    frames = (render(BRIDGE, "nightgoggles preset=power-on", 2 * RATE)
              + render(FOREST, "godrays preset=sunset shimmer-speed=2", RATE * 3 // 2))
    small = [frame.resize((400, 225), Image.Resampling.LANCZOS).quantize(128) for frame in frames]
    small[0].save(IMAGES / "animation.gif", save_all=True, append_images=small[1:], loop=0,
                  duration=[600] + [1000 // RATE] * (len(small) - 1))


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    save_sheet("before-after", 3, stills([
        original(FIELD), original(BRIDGE), original(FOREST),
        (FIELD, "nightvision preset=auto", "nightvision preset=auto"),
        (BRIDGE, "nightgoggles preset=auto", "nightgoggles preset=auto"),
        (FOREST, "godrays preset=auto", "godrays preset=auto")]))
    save_sheet("nightvision", 2, stills(
        [original(FIELD)] + varied(FIELD, "nightvision", "", "preset=auto", "preset=gen1")))
    save_sheet("nightgoggles", 2, stills([original(BRIDGE)] + varied(
        BRIDGE, "nightgoggles", "", "lens-shape=double saturation=0",
        "lens-color=0xa0000000 blur=0.01")))
    save_sheet("godrays", 2, stills(
        looks("godrays", FIELD, FOREST, BRIDGE, FOREST, FOREST, FOREST, TITLE, TITLE)))
    save_sheet("presets-nightvision", 2, stills(presets(
        BRIDGE, "nightvision",
        "auto", "gen1", "gen3", "white-phosphor", "security-camera", "camcorder", "clean")
        + [original(BRIDGE)]))
    save_sheet("presets-nightgoggles", 2, stills(
        presets(BRIDGE, "nightgoggles", "auto", "green", "binocular", "panoramic")))
    save_sheet("presets-power", 3, [
        labelled(frames[i], f"{name} at {i / RATE:.2g} s")
        for name in ("power-on", "power-off")
        for frames in [render(BRIDGE, f"nightgoggles preset={name}", RATE + 1)]
        for i in (RATE // 4, RATE // 2, RATE)])
    save_sheet("presets-godrays", 2, stills(
        presets(BRIDGE, "godrays", "auto")
        + presets(FOREST, "godrays", "sunset", "forest", "cathedral")
        + presets(FIELD, "godrays", "moonlight") + presets(BRIDGE, "godrays", "stage")
        + presets(FOREST, "godrays", "underwater") + presets(TITLE, "godrays", "title")))
    save_animation()


if __name__ == "__main__":
    main()
