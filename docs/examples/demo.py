# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later
"""Puts the effects on a picture, a video or a camera."""

import argparse
import mimetypes
import os
import signal
import sys
from pathlib import Path

import gi

gi.require_versions({"Gst": "1.0", "GstPbutils": "1.0", "GdkPixbuf": "2.0"})
from gi.repository import GdkPixbuf, GLib, Gst, GstPbutils  # noqa: E402

PHOTOS = Path(__file__).resolve().parent.parent / "photos"
# Each effect, and the bundled photograph that shows it.
EFFECTS = {
    "nightvision": "night-bridge-lamps.jpg",
    "nightgoggles": "night-bridge-lamps.jpg",
    "godrays": "rays-forest.jpg",
}
DEFAULT_PRESET = "auto"
ENCODERS = {
    "I420": "x264enc speed-preset=veryfast pass=qual quantizer=21 bitrate=50000",
    # As phones record it; few players take 10-bit H.264.
    "I420_10LE": "x265enc speed-preset=veryfast option-string=crf=21:log-level=error "
                 "! h265parse ! video/x-h265,stream-format=hvc1",
}


class Failure(Exception):
    """A cause that fits on one line."""


def choose_effects(effect: str | None, preset: str | None) -> list[str]:
    names = [effect] if effect else list(EFFECTS)
    if not preset:
        return names
    presets = {name: Gst.ElementFactory.make(name).get_preset_names() for name in names}
    if chosen := [name for name in names if preset in presets[name]]:
        return chosen
    known = dict.fromkeys(name for listed in presets.values() for name in listed)
    raise Failure(f'no preset "{preset}"; choose from {", ".join(known)}')


def describe(effect: str, gl: bool, deep: bool = False) -> str:
    if not gl:
        return f"videoconvert ! {effect} name=effect ! videoconvert"
    if not Gst.ElementFactory.find("gl" + effect):
        raise Failure("the GL plugin was not built; leave out --gl")
    return (f"videoconvert ! video/x-raw,format={'RGB10A2_LE' if deep else 'RGBA'} "
            f"! glupload ! gl{effect} name=effect ! gldownload ! videoconvert")


def picture_pipeline(source: Path, effect: str, gl: bool) -> Gst.Pipeline:
    frames = GdkPixbuf.PixbufAnimation.new_from_file(str(source))
    if not frames.is_static_image():
        # Not played as a video, since GStreamer's GIF demuxer can fail to end its stream.
        print(f"{source}: using only the first frame; save it as a video to keep the motion")
    picture = frames.get_static_image().apply_embedded_orientation().add_alpha(False, 0, 0, 0)
    pipeline = Gst.parse_launch(
        "appsrc name=source format=time ! video/x-raw,format=RGBA,framerate=0/1,"
        f"width={picture.get_width()},height={picture.get_height()} "
        f"! {describe(effect, gl)} ! pngenc ! filesink name=sink")
    frame = Gst.Buffer.new_wrapped(picture.get_pixels())
    frame.pts = 60 * Gst.SECOND  # An animated preset has settled by then.
    pipeline.get_by_name("source").emit("push-buffer", frame)
    pipeline.get_by_name("source").props.num_buffers = 1
    return pipeline


def video_pipeline(source: Path, effect: str, gl: bool) -> Gst.Pipeline:
    info = GstPbutils.Discoverer.new(60 * Gst.SECOND).discover_uri(source.resolve().as_uri())
    if not info.get_video_streams():
        raise Failure(f"{source}: no picture or video in it that can be decoded")
    video = info.get_video_streams()[0]
    # The depth is of all components together, and 32 is 8 bits with alpha.
    deep = video.get_depth() > 24 and video.get_depth() != 32
    planes = "I420_10LE" if deep else "I420"
    colorimetry = video.get_caps().get_structure(0).get_string("colorimetry") or ""
    keep_hdr = f",colorimetry={colorimetry}" if colorimetry.startswith("bt2100") else ""
    # Unlimited in time, since the encoder holds seconds of video back.
    queue = "queue max-size-time=0 max-size-buffers=0 max-size-bytes=100000000"
    sound = f"decoder. ! audioconvert ! audioresample ! avenc_aac ! {queue} ! muxer."
    pipeline = Gst.parse_launch(
        "filesrc name=source ! decodebin name=decoder "
        "decoder. ! videoconvert ! videoflip video-direction=auto "
        # H.264 needs even sides.
        "! videoscale add-borders=false ! video/x-raw,width=[2,16384,2],height=[2,16384,2] "
        f"! queue ! {describe(effect, gl, deep)} ! video/x-raw,format={planes}{keep_hdr} "
        f"! {ENCODERS[planes]} "
        "! mp4mux name=muxer ! filesink name=sink " + (sound if info.get_audio_streams() else ""))
    pipeline.get_by_name("source").props.location = str(source)
    return pipeline


def show_progress(pipeline: Gst.Pipeline, label: str) -> None:
    has_position, position = pipeline.get_by_name("effect").query_position(Gst.Format.TIME)
    has_duration, duration = pipeline.query_duration(Gst.Format.TIME)
    if has_position and has_duration and duration > 0:
        print(f"{label}: {min(position / duration, 1):4.0%}", end="\r", flush=True)


def run(pipeline: Gst.Pipeline, preset: str | None, label: str) -> None:
    preset = preset or DEFAULT_PRESET
    if not pipeline.get_by_name("effect").load_preset(preset):
        raise Failure(f'preset "{preset}" cannot be loaded')
    ends = Gst.MessageType.EOS | Gst.MessageType.ERROR
    try:
        pipeline.set_state(Gst.State.PLAYING)
        while not (message := pipeline.get_bus().timed_pop_filtered(Gst.SECOND // 5, ends)):
            show_progress(pipeline, label)
        if message.type == Gst.MessageType.ERROR:
            raise message.parse_error().gerror
    finally:
        pipeline.set_state(Gst.State.NULL)


def render(effect: str, options: argparse.Namespace) -> None:
    source = options.file or PHOTOS / EFFECTS[effect]
    source.open("rb").close()  # For the system's own words on what is wrong.
    is_picture = (GdkPixbuf.Pixbuf.get_file_info(str(source))[0] is not None
                  or str(mimetypes.guess_type(source)[0]).startswith("image/"))
    name = "-".join(filter(None, [source.stem, "gl" * options.gl + effect, options.preset]))
    result = options.output / (name + (".png" if is_picture else ".mp4"))
    try:
        build = picture_pipeline if is_picture else video_pipeline
        pipeline = build(source, effect, options.gl)
        options.output.mkdir(parents=True, exist_ok=True)
        pipeline.get_by_name("sink").props.location = str(result)
        run(pipeline, options.preset, effect)
    except GLib.Error as error:
        result.unlink(missing_ok=True)
        raise Failure(f"{source}: {error.message}") from error
    print(f"{effect}: wrote {result}")


def show_camera(effect: str, options: argparse.Namespace) -> None:
    pipeline = Gst.parse_launch(
        f"v4l2src name=source ! decodebin ! {describe(effect, options.gl)} ! autovideosink")
    pipeline.get_by_name("source").props.device = options.camera
    try:
        run(pipeline, options.preset, effect)
    except GLib.Error as error:
        raise Failure(error.message) from error


def tune(effects: list[str], options: argparse.Namespace) -> None:
    source = options.camera or options.file
    os.execv(sys.executable, [
        sys.executable, Path(__file__).with_name("tune.py"), "--effect", effects[-1],
        "--preset", options.preset or DEFAULT_PRESET, *(["--", source] if source else [])])


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="demo", description=__doc__, allow_abbrev=False)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("file", nargs="?", type=Path,
                        help="a picture or a video (default: the bundled photographs)")
    source.add_argument("--camera", nargs="?", const="/dev/video0", metavar="DEVICE",
                        help="show one effect on a camera, in a window, until Ctrl-C "
                        "(default: %(const)s)")
    parser.add_argument("--tune", action="store_true",
                        help="open the file or the camera in a window, to tune a look in")
    parser.add_argument("--effect", choices=EFFECTS, help="only this effect")
    parser.add_argument("--preset", help="this preset, on each effect that has it "
                        f"(default: {DEFAULT_PRESET})")
    parser.add_argument("--gl", action="store_true", help="draw with OpenGL, not on the CPU")
    parser.add_argument("--output", type=Path, default=Path("demo-output"), metavar="FOLDER",
                        help="where the results go (default: %(default)s)")
    options = parser.parse_args()
    if options.tune and options.gl:
        parser.error("--tune draws on the CPU; the look is the same in GL")
    return options


def main() -> None:
    options = parse_options()
    if not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        os.environ.setdefault("GST_GL_WINDOW", "egl-device")
        os.environ.setdefault("GST_GL_PLATFORM", "egl")
    Gst.init(None)
    try:
        effects = choose_effects(options.effect, options.preset)
        if options.tune:
            tune(effects, options)
        elif options.camera:
            show_camera(effects[0], options)
        else:
            for effect in effects:
                render(effect, options)
    except Failure as failure:
        sys.exit("demo: " + " ".join(str(failure).split()))
    except OSError as error:
        sys.exit(f"demo: {error.filename}: {error.strerror}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


if __name__ == "__main__":
    main()
