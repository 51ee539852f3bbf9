# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later
"""Remakes the effects' pictures in docs/images from docs/photos, with the built plugin."""

import re
import subprocess
from pathlib import Path
from tempfile import NamedTemporaryFile

from PIL import Image, ImageDraw, ImageFont, ImageOps

DOCS = Path(__file__).resolve().parent.parent
IMAGES = DOCS / "images"
WIDTH, HEIGHT = 640, 360
GAP = 6
RATE = 16

BRIDGE, FIELD = "night-bridge-lamps.jpg", "night-dark-field.jpg"
FOREST = "rays-forest.jpg"
TITLE = "DAWN"  # drawn on nothing, and shown over FIELD

GLOW = "godrays light-x=0.75 light-y=0.45 light-size=0.5 threshold=0 softness=0 intensity=0.6"
SHAFTS = "godrays preset=auto light-mode=follow light-x=0.75 light-y=0.46 intensity=2.5"

# A photograph, an element with its settings, and a label.
Tile = tuple[str, str, str]
# The middle of a camera's view and its width, as shares of the photograph.
View = tuple[float, float, float]


def load(photo: str) -> Image.Image:
    if photo == TITLE:
        title = Image.new("RGBA", (WIDTH, HEIGHT))
        ImageDraw.Draw(title).text((WIDTH / 2, HEIGHT / 2), TITLE, "#ffb040",
                                   ImageFont.truetype("DejaVuSans-Bold.ttf", 90), anchor="mm")
        return title
    return ImageOps.fit(Image.open(DOCS / "photos" / photo), (WIDTH, HEIGHT),
                        Image.Resampling.LANCZOS, centering=(0.5, 0.15)).convert("RGBA")


def film(photo: str, start: View, end: View, seconds: float) -> list[Image.Image]:
    """What a camera sees as it moves over a photograph."""
    picture = Image.open(DOCS / "photos" / photo).convert("RGBA")
    frames = []
    for i in range(n_frames := round(seconds * RATE)):
        x, y, share = (a + (b - a) * i / n_frames for a, b in zip(start, end))
        x, y, across = x * picture.width, y * picture.height, share * picture.width / 2
        down = across * HEIGHT / WIDTH
        frames.append(picture.resize((WIDTH, HEIGHT), Image.Resampling.BICUBIC,
                                     (x - across, y - down, x + across, y + down)))
    return frames


def render(frames: list[Image.Image], effect: str) -> list[Image.Image]:
    with NamedTemporaryFile() as source:
        source.writelines(frame.tobytes() for frame in frames)
        source.flush()
        pixels = subprocess.check_output(
            f"gst-launch-1.0 -q filesrc location={source.name} ! rawvideoparse format=rgba "
            f"width={WIDTH} height={HEIGHT} framerate={RATE}/1 ! {effect} ! fdsink", shell=True)
    size, behind = 4 * WIDTH * HEIGHT, load(FIELD)
    drawn = (Image.frombytes("RGBA", behind.size, pixels[i * size:(i + 1) * size])
             for i in range(len(frames)))
    return [Image.alpha_composite(behind, frame).convert("RGB") for frame in drawn]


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
    sheet.save(IMAGES / f"{name}.jpg", quality=79, optimize=True)


def stills(tiles: list[Tile]) -> list[Image.Image]:
    return [labelled(render([load(photo)], effect)[0], label) for photo, effect, label in tiles]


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
    shots = [
        (film(FOREST, (0.52, 0.5, 0.62), (0.34, 0.52, 0.55), 2.5),
         "godrays preset=sunset light-mode=follow light-x=0.242 light-y=0.484",
         "godrays preset=sunset light-mode=follow"),
        (film(FIELD, (0.4, 0.5, 0.7), (0.62, 0.5, 0.7), 2),
         "nightvision preset=auto keyframes='mix 0.4:0 0.7:1'", "nightvision preset=auto"),
        (film(BRIDGE, (0.55, 0.4, 0.85), (0.42, 0.36, 0.7), 2),
         "nightgoggles preset=binocular,auto,power-on",
         "nightgoggles preset=binocular,auto,power-on")]
    first, *rest = (labelled(frame, label).resize((480, 270), Image.Resampling.LANCZOS)
                    for frames, effect, label in shots for frame in render(frames, effect))
    # A frame that is coded as a change to the last leaves blocks behind, hence kmax.
    first.save(IMAGES / "animation.webp", save_all=True, append_images=rest,
               duration=1000 // RATE, quality=40, kmax=1)


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    save_sheet("before-after", 3, stills([
        original(FIELD), original(BRIDGE), original(FOREST),
        (FIELD, "nightvision preset=auto", "nightvision preset=auto"),
        (BRIDGE, "nightgoggles preset=auto", "nightgoggles preset=auto"),
        (FOREST, "godrays preset=auto", "godrays preset=auto")]))
    save_sheet("nightvision", 2, stills(
        [original(FIELD)] + varied(FIELD, "nightvision", "", "preset=auto", "preset=gen1")))
    save_sheet("nightvision-tuning", 2, stills(varied(
        BRIDGE, "nightvision preset=auto gain=1.5", "shoulder=0", "shoulder=0.8",
        "color=0xff502800", "color=0xff202020")))
    save_sheet("nightgoggles", 2, stills([original(BRIDGE)] + varied(
        BRIDGE, "nightgoggles", "", "lens-shape=double saturation=0",
        "lens-color=0xa0000000 blur=0.01")))
    save_sheet("godrays", 3, stills(
        looks("godrays", FOREST, FIELD, FOREST, BRIDGE, FOREST, FOREST, FOREST, TITLE, TITLE)))
    save_sheet("godrays-tuning", 2, stills(
        varied(FIELD, GLOW, "feather=0", "feather=1")
        + varied(FIELD, SHAFTS, "definition=0", "definition=1")
        + varied(FIELD, f"{GLOW} light-size=0.25 intensity=1.5 streaks=1", "reach=0", "reach=1")
        + varied(FIELD, SHAFTS, "streaks=0", "streaks=1")))
    save_sheet("presets-nightvision", 2, stills(presets(
        BRIDGE, "nightvision",
        "auto", "gen1", "gen3", "white-phosphor", "security-camera", "camcorder", "clean")
        + [original(BRIDGE)]))
    save_sheet("presets-nightgoggles", 2, stills(
        presets(BRIDGE, "nightgoggles", "auto", "green", "binocular", "panoramic")))
    save_sheet("presets-power", 3, [
        labelled(frames[i], f"{name} at {i / RATE:.2g} s")
        for name in ("power-on", "power-off")
        for frames in [render([load(BRIDGE)] * (RATE + 1), f"nightgoggles preset={name}")]
        for i in (RATE // 4, RATE // 2, RATE)])
    save_sheet("presets-godrays", 2, stills(
        presets(BRIDGE, "godrays", "auto")
        + presets(FOREST, "godrays", "sunset", "forest", "cathedral")
        + presets(FIELD, "godrays", "moonlight") + presets(BRIDGE, "godrays", "stage")
        + presets(FOREST, "godrays", "underwater") + presets(TITLE, "godrays", "title")))
    save_animation()


if __name__ == "__main__":
    main()
