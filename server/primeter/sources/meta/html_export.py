"""The HTML export, which is what people get unless they choose JSON."""

from primeter.domain.account import Network
from primeter.domain.reading import Skipped


def ask_for_json(what: str, network: Network) -> Skipped:
    return Skipped(
        what,
        f"This is an HTML export, and this part can be read only as JSON. In {network.label}, open Settings > "
        "Accounts Center > Your information and permissions > Export your information > Create export, choose "
        "Export to device, set Format to JSON and Date range to All time, and import that download.",
    )
