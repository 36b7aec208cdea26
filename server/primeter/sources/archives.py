"""Sorting the zips and folders that a person hands over into archives: one network and one account each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from primeter.domain.account import Network
from primeter.domain.errors import UnreadableError
from primeter.domain.reading import Skipped
from primeter.sources.source import source_of
from primeter.sources.volume import Entry, Volume

_NO_ARCHIVE = "holds no X, Facebook, Flickr or Instagram archive: choose the very zips that the site sent you."


def sort_volumes(volumes: Sequence[Volume]) -> tuple[list[tuple[Network, Volume]], list[Skipped]]:
    parts: defaultdict[Network, list[Volume]] = defaultdict(list)
    skipped = []
    for volume in volumes:
        found = list(_detect(volume, depth=0))
        for network, part in found:
            parts[network].append(part)
        if not found:
            skipped.append(Skipped(volume.name, f"It {_NO_ARCHIVE}"))
    if not parts:
        raise UnreadableError(f"{', '.join(volume.name for volume in volumes)} {_NO_ARCHIVE}")
    return [(network, archive) for network in parts for archive in _join(network, parts[network])], skipped


def _detect(volume: Volume, depth: int) -> Iterator[tuple[Network, Volume]]:
    """A volume that holds several archives is split by folder until each stands alone."""
    networks = [network for network in Network if volume.matching(source_of(network).marks)]
    if len(networks) == 1 and len(volume.matching(source_of(networks[0]).anchor)) <= 1:
        yield networks[0], volume
    elif networks:
        folders: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in volume.entries:
            folders["/".join(entry.path.split("/")[:-1][: depth + 1])].append(entry)
        if all(entry.path.count("/") <= depth for entry in volume.entries):
            raise UnreadableError(
                f"{volume.name} mixes the files of several archives: unpack each into its own folder."
            )
        for folder, entries in folders.items():
            yield from _detect(Volume(folder or volume.name, tuple(entries)), depth + 1)


def _join(network: Network, parts: list[Volume]) -> list[Volume]:
    heads = [part for part in parts if part.matching(source_of(network).anchor)]
    if len(heads) == len(parts):
        return parts
    if len(heads) > 1:
        raise UnreadableError(f"These are the parts of several {network.label} archives: import one archive at a time.")
    return [Volume((heads or parts)[0].name, tuple(entry for part in parts for entry in part.entries))]
