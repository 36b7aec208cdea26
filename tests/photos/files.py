"""Photos and videos made on the spot, with the metadata that cameras write."""

from io import BytesIO

import av
import numpy as np
from PIL import ExifTags, Image, ImageDraw

OSLO = (59.9139, 10.7522)
# What a camera does to the upright picture before it notes each orientation.
_STORED = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}


def scene(width=192, height=128, seed=0):
    """Coloured shapes, different for each seed and unlike themselves when turned or mirrored."""
    random = np.random.default_rng(seed)
    image = Image.fromarray(random.integers(40, 216, (4, 6, 3), np.uint8)).resize((width, height))
    draw = ImageDraw.Draw(image)
    for x, y, size in random.random((10, 3)):
        corners = (x * width, y * height, (x + size / 4) * width, (y + size / 4) * height)
        draw.ellipse(corners, tuple(random.integers(0, 256, 3).tolist()))
    return image


def exif(*, position=None, serial=None, orientation=1, **tags):
    block = Image.Exif()
    block[ExifTags.Base.Orientation] = orientation
    block.update({ExifTags.Base[name]: value for name, value in tags.items()})
    if serial:
        block[ExifTags.IFD.Exif] = {ExifTags.Base.BodySerialNumber: serial}
    if position:
        latitude, longitude = position
        block[ExifTags.IFD.GPSInfo] = {
            1: "NS"[latitude < 0],
            2: _sixtieths(latitude),
            3: "EW"[longitude < 0],
            4: _sixtieths(longitude),
        }
    return block.tobytes()


def _sixtieths(degrees):
    minutes, seconds = divmod(abs(degrees) * 3600, 60)
    return (*divmod(minutes, 60), round(seconds, 4))


def saved(image, format, **options):
    out = BytesIO()
    image.save(out, format, **options)
    return out.getvalue()


def stored(image, orientation):
    image = _as_image(image)
    return image.transpose(_STORED[orientation]) if orientation in _STORED else image


def jpeg(image, *, position=None, serial=None, orientation=1):
    """`image`, a Pillow image or an RGB array, is what a viewer sees, whatever the orientation."""
    block = exif(position=position, serial=serial, orientation=orientation)
    return saved(stored(image, orientation), "JPEG", quality=92, exif=block)


def video(frames, *, position=None, format="mp4", rate=2, rotation=0, sound=False, tags=None, options=None):
    """`rotation` is counter-clockwise, as a player applies it to the frames."""
    images = [_as_image(frame).convert("RGB") for frame in frames]
    out = BytesIO()
    with av.open(out, "w", format, options=options) as container:
        container.metadata.update(tags or {})
        if position:
            container.metadata["location"] = "{:+08.4f}{:+09.4f}/".format(*position)
        codec, quality = ("libvpx", {"b": "2M"}) if format == "webm" else ("libx264", {"preset": "veryfast"})
        stream = container.add_stream(codec, rate, {"crf": "16", "threads": "1", **quality})
        stream.width, stream.height = (side + side % 2 for side in images[0].size)
        if rotation:
            stream.set_display_rotation(rotation)
        if sound:
            _add_tone(container, "libopus" if format == "webm" else "aac", len(images) / rate)
        for image in images:
            container.mux(stream.encode(av.VideoFrame.from_image(image)))
        container.mux(stream.encode())
    return out.getvalue()


def _add_tone(container, codec, seconds):
    stream = container.add_stream(codec, 16000, layout="mono")
    wave = np.sin(np.arange(int(seconds * 16000), dtype=np.float32) / 6)[None] / 4
    frame = av.AudioFrame.from_ndarray(wave, "fltp", "mono")
    frame.sample_rate, frame.pts = 16000, 0
    container.mux([*stream.encode(frame), *stream.encode()])


def _as_image(image):
    return Image.fromarray(image) if isinstance(image, np.ndarray) else image
