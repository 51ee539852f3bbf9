# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later
"""Where frames come from, and how a look gets into a file."""

import mimetypes
import os
from pathlib import Path

from gi.repository import GdkPixbuf, GLib, Gst, GstPbutils

from . import Failure
from .look import Look

UPRIGHT = "videoflip video-direction=auto"
# H.264 and H.265 need even sides. A profile takes enums by number: veryfast, and constant quality.
PROFILE = ("video/quicktime,variant=iso:video/x-raw,width=[2,16384,2],height=[2,16384,2],format={}"
           "|variable-framerate=true:audio/mpeg,mpegversion=4")
H264 = "I420->x264enc|element-properties,speed-preset=3,pass=5,quantizer=21,bitrate=50000"
H265 = "I420_10LE->x265enc|element-properties,speed-preset=3,qp=23"
PICTURE_SECONDS = 10
PICTURE_SIDE = 1920  # at most, in the window
PLAYBIN_NATIVE_VIDEO_ONLY = 0x41
NO_PICTURE = "There is no picture or video in it that can be decoded."


def check(pipeline: Gst.Element) -> bool:
    """Raises the pipeline's error, or tells whether it has ended."""
    message = pipeline.get_bus().pop_filtered(Gst.MessageType.ERROR | Gst.MessageType.EOS)
    if message and message.type == Gst.MessageType.ERROR:
        raise Failure(message.parse_error().gerror.message)
    return bool(message)


def picture_frame(picture: GdkPixbuf.Pixbuf, time: int = 0) -> Gst.Sample:
    buffer = Gst.Buffer.new_wrapped(picture.get_pixels())
    buffer.pts = time
    return Gst.Sample.new(buffer, Gst.Caps.from_string(
        "video/x-raw,format=RGBA,framerate=0/1,pixel-aspect-ratio=1/1,"
        f"width={picture.get_width()},height={picture.get_height()}"), None, None)


class Stage:
    """Some elements that give a frame for a frame, at once."""

    def __init__(self, elements: str) -> None:
        self.pipeline = Gst.parse_launch(
            f"appsrc name=in format=time ! {elements} ! appsink name=out sync=false async=false")
        self.get = self.pipeline.get_by_name

    def process(self, frame: Gst.Sample) -> Gst.Sample:
        self.pipeline.set_state(Gst.State.PLAYING)
        self.get("in").props.caps = frame.get_caps()
        self.get("in").emit("push-buffer", frame.get_buffer())
        while not (result := self.get("out").emit("try-pull-sample", Gst.SECOND // 20)):
            check(self.pipeline)
        return result

    def stop(self) -> None:
        """The next frame starts it afresh."""
        self.pipeline.set_state(Gst.State.NULL)


class Source:
    """A video, a picture that lasts some seconds, or a camera, which has no duration."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.picture: GdkPixbuf.Pixbuf | None = None
        self.is_camera = path.is_char_device() or path.parent == Path("/dev")
        self.is_deep, self.n_streams = False, 1
        self.duration, self.frame_time = 0, Gst.SECOND / 30
        try:
            if self.is_camera:
                self._open_camera()
            else:
                path.open("rb").close()  # For the system's own words on what is wrong.
                is_picture = (GdkPixbuf.Pixbuf.get_file_info(str(path))[0]
                              or str(mimetypes.guess_type(path)[0]).startswith("image/"))
                (self._open_picture if is_picture else self._open_video)()
            self.sink.set_properties(sync=False, max_buffers=1, drop=self.is_camera)
            self.pipeline.set_state(Gst.State.PLAYING)
            self.pipeline.get_state(10 * Gst.SECOND)
            try:
                if check(self.pipeline) and self.sink.props.eos:
                    raise Failure(NO_PICTURE)
            except Failure:
                self.close()
                raise
        except OSError as error:
            raise Failure(f"{path.name}: {error.strerror}") from error
        except (GLib.Error, Failure) as error:
            raise Failure(f"{path.name}: {getattr(error, 'message', error)}") from error

    def _open_camera(self) -> None:
        self.pipeline = Gst.parse_launch("v4l2src name=in ! decodebin ! appsink name=out")
        self.pipeline.get_by_name("in").props.device = str(self.path)
        self.sink = self.pipeline.get_by_name("out")

    def _open_picture(self) -> None:
        picture = GdkPixbuf.Pixbuf.new_from_file(str(self.path)).apply_embedded_orientation()
        self.picture = picture = picture.add_alpha(False, 0, 0, 0)
        size = picture.get_width(), picture.get_height()
        if max(size) > PICTURE_SIDE:
            picture = picture.scale_simple(*(max(side * PICTURE_SIDE // max(size), 1)
                                             for side in size), GdkPixbuf.InterpType.BILINEAR)
        self.pipeline = Gst.parse_launch("appsrc name=in format=time ! imagefreeze "
                                         "! video/x-raw,framerate=30/1 ! appsink name=out")
        self.pipeline.get_by_name("in").emit("push-sample", picture_frame(picture))
        self.sink = self.pipeline.get_by_name("out")
        self.duration = PICTURE_SECONDS * Gst.SECOND

    def _open_video(self) -> None:
        uri = self.path.resolve().as_uri()
        info = GstPbutils.Discoverer.new(60 * Gst.SECOND).discover_uri(uri)
        if not info.get_video_streams():
            raise Failure(NO_PICTURE)
        video = info.get_video_streams()[0]
        # The depth is of all components together, and 32 is 8 bits with alpha.
        self.is_deep = video.get_depth() > 24 and video.get_depth() != 32
        self.n_streams = len(info.get_video_streams()) + len(info.get_audio_streams())
        self.duration = info.get_duration() if info.get_seekable() else 0
        if video.get_framerate_num():
            self.frame_time = Gst.SECOND * video.get_framerate_denom() / video.get_framerate_num()
        tail = Gst.parse_bin_from_description(f"videoconvert ! {UPRIGHT} ! appsink name=out", True)
        self.pipeline = Gst.ElementFactory.make("playbin")
        self.pipeline.set_properties(uri=uri, video_sink=tail, flags=PLAYBIN_NATIVE_VIDEO_ONLY,
                                     audio_sink=Gst.ElementFactory.make("fakesink"))
        self.sink = tail.get_by_name("out")

    def seek(self, time: float) -> None:
        # To a frame's start, or a key that is set there would miss that frame.
        index = max(min(round(time / self.frame_time), self.duration / self.frame_time - 1), 0)
        self.pipeline.seek_simple(Gst.Format.TIME, Gst.SeekFlags.FLUSH | Gst.SeekFlags.ACCURATE,
                                  round(int(index + 0.01) * self.frame_time))

    def next_frame(self) -> Gst.Sample | None:
        """The next one, stamped with its stream time, if it is ready. EOFError after the last."""
        check(self.pipeline)
        sample = self.sink.emit("try-pull-sample", 0)
        if not sample:
            if self.sink.props.eos:
                raise EOFError
            return None
        buffer, segment = sample.get_buffer().copy(), sample.get_segment()
        buffer.pts = segment.to_stream_time(Gst.Format.TIME, max(buffer.pts, segment.start))
        if self.picture and buffer.pts >= self.duration:
            raise EOFError
        return Gst.Sample.new(buffer, sample.get_caps(), None, None)

    def close(self) -> None:
        self.pipeline.set_state(Gst.State.NULL)


def save_picture(source: Source, look: Look, time: int, path: Path) -> None:
    stage = Stage(f"{look.effect} name=effect ! pngenc")
    look.apply(stage.get("effect"), {})
    try:
        png = stage.process(picture_frame(source.picture, time)).get_buffer()
        path.write_bytes(png.extract_dup(0, png.get_size()))
    except OSError as error:
        raise Failure(f"{path}: {error.strerror}") from error
    finally:
        stage.stop()


class Rendering:
    """A video on its way to an MP4, which gets its name only when it is whole."""

    def __init__(self, source: Source, look: Look, path: Path) -> None:
        self.path, self.duration, self.n_streams = path, source.duration, source.n_streams
        self.part = path.with_name(f"{path.name}.{os.getpid()}.part")
        chain = Gst.parse_bin_from_description(f"{UPRIGHT} ! auto{look.effect} name=effect", True)
        look.apply(chain.get_by_name("effect"), {})
        self.position = 0
        chain.get_static_pad("src").add_probe(Gst.PadProbeType.BUFFER, self._note_position)
        self.pipeline = Gst.ElementFactory.make("uritranscodebin")
        # The sound waits here while the video encoder looks ahead.
        self.pipeline.props.audio_filter = Gst.parse_launch(
            "queue max-size-time=0 max-size-buffers=0 max-size-bytes=100000000")
        self.pipeline.set_properties(source_uri=source.path.resolve().as_uri(),
                                     dest_uri=self.part.resolve().as_uri(), video_filter=chain)
        Gst.util_set_object_arg(self.pipeline, "profile",
                                PROFILE.format(H265 if source.is_deep else H264))
        self.pipeline.connect("deep-element-added", self._watch_encoder)
        self.pipeline.set_state(Gst.State.PLAYING)

    def _watch_encoder(self, _: Gst.Bin, parent: Gst.Bin, element: Gst.Element) -> None:
        """For a subtitle track, uritranscodebin asks for its pads again, and would wait on them."""
        def refuse_spare_pad(*_: object) -> None:
            if element.numsinkpads >= self.n_streams:
                element.stop_emission_by_name("request-pad")

        if element.get_name().startswith("encodebin"):
            element.connect("request-pad", refuse_spare_pad)

    def _note_position(self, _: Gst.Pad, probe: Gst.PadProbeInfo) -> Gst.PadProbeReturn:
        self.position = probe.get_buffer().pts + 1
        return Gst.PadProbeReturn.OK

    def progress(self) -> float:
        return min(self.position / max(self.duration, 1), 1)

    def finish_if_done(self) -> bool:
        if not check(self.pipeline):
            return False
        self.pipeline.set_state(Gst.State.NULL)
        try:
            self.part.replace(self.path)
        except OSError as error:
            raise Failure(f"{self.path}: {error.strerror}") from error
        return True

    def cancel(self) -> None:
        self.pipeline.set_state(Gst.State.NULL)
        self.part.unlink(missing_ok=True)
