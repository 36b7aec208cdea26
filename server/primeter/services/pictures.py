"""Keeping the pictures that the extension fetches for own items."""

from io import BytesIO

from PIL import Image, ImageOps

from primeter.domain.account import Network
from primeter.domain.errors import NotFoundError, UnreadableError
from primeter.services.installation import Installation
from primeter.store import accounts, pictures

MAX_PIXELS = 80_000_000
"""The sites serve their pages' pictures at under a tenth of this."""
_SIDE, _QUALITY = 1024, 75  # small print stays readable, at about 100 kB
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
_GONE = "That picture's item is no longer stored."


def keep_picture(installation: Installation, network: Network, account_id: str, slot: int, content: bytes) -> None:
    jpeg = _reduced(content)
    with installation.vault.database.writing() as session:
        if not (row := pictures.slot(session, accounts.require(session, network, account_id).pk, slot)):
            raise NotFoundError(_GONE)
        row.jpeg = jpeg


def kept_picture(installation: Installation, network: Network, account_id: str, slot: int) -> bytes:
    with installation.vault.database.reading() as session:
        row = pictures.slot(session, accounts.require(session, network, account_id).pk, slot)
        if not row or not row.jpeg:
            raise NotFoundError(_GONE)
        return row.jpeg


def _reduced(content: bytes) -> bytes:
    """Upright, and without metadata."""
    try:
        with Image.open(BytesIO(content), formats=_FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            image.thumbnail((_SIDE, _SIDE))
            upright = ImageOps.exif_transpose(image).convert("RGB")
    except Image.DecompressionBombError as error:
        raise UnreadableError(f"The picture is past the limit of {MAX_PIXELS // 10**6} megapixels.") from error
    except (OSError, ValueError, SyntaxError) as error:
        raise UnreadableError("The picture is cut short, or is not JPEG, PNG, WebP, GIF or AVIF.") from error
    upright.info.clear()
    upright.save(jpeg := BytesIO(), "JPEG", quality=_QUALITY)
    return jpeg.getvalue()
