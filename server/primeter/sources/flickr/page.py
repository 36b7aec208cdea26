"""What flickr.com loads: pages with embedded models, and responses of the REST API."""

from primeter.domain.errors import UnreadableError
from primeter.domain.reading import Capture, PageReading
from primeter.sources.flickr.api import people_in, read_response
from primeter.sources.flickr.envelope import is_response, parse_response
from primeter.sources.flickr.models import Models, models_in, read_models
from primeter.sources.flickr.person import alias_of
from primeter.sources.tree import id_at


def read_page(capture: Capture, owner: str) -> PageReading:
    body = capture.body.strip()
    if is_response(body):
        return read_response(parse_response(body), capture, owner)
    return read_models(_models(body), owner)


def find_owner(body: str, handle: str) -> str | None:
    body = body.strip()
    people = people_in(parse_response(body)) if is_response(body) else _models(body).all("person-models")
    named = (person for person in people if (alias_of(person) or "").casefold() == handle.casefold())
    return next(filter(None, (id_at(person, "nsid", "id") for person in named)), None)


def _models(body: str) -> Models:
    if not (models := models_in(body)):
        raise UnreadableError("This is neither a Flickr response nor a page with its data: save the page's source.")
    return models
