"""`primeter demo`."""

from primeter.cli import terminal
from primeter.cli.serve import Browser, invite, set_up, until_the_end


def demo(browser: Browser = True) -> None:
    """Show Primeter on an invented person. Your own store is not touched, and nothing is kept."""
    from primeter.api import listener
    from primeter.api.demo_server import demo_link, demo_server

    with until_the_end() as stack:
        socket, serving = stack.enter_context(demo_server(terminal.installation()))
        invite("The demo is running; end it with Ctrl+C.", lambda: demo_link(serving), browser=browser)
        set_up(serving.parts.installation, serving.parts.background.wake, serving.parts.background.wake)
        listener.serve(socket, serving)
