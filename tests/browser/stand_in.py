"""A local TLS server that the browser takes for every site."""

import json
import mimetypes
import ssl
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import MappingProxyType
from urllib.parse import parse_qsl, urlsplit

import trustme

ROOT = Path(__file__).parents[2]
STRICT_POLICY = "default-src 'self'; img-src 'self' blob:; frame-src 'none'; object-src 'none'; base-uri 'none'"


@dataclass
class Request:
    host: str
    path: str
    query: str
    content: bytes
    cookie: str | None

    @property
    def body(self):
        return self.content.decode(errors="replace")


@dataclass
class Upload:
    way: str
    name: str
    type: str
    content: bytes = field(repr=False)


class StandIn:
    """One site. A subclass answers its data requests; the rest comes from its build in extension/stand-ins/."""

    name = ""
    hosts = ()
    policy = STRICT_POLICY
    redirects = MappingProxyType({})

    @cached_property
    def uploads(self):
        return []

    def answer(self, request):
        """JSON data, or (content type, text or bytes), or None to serve the build."""

    def page(self, html):
        """The place to embed data in the HTML."""
        return html

    def respond(self, request):
        if request.path == "/upload":
            self.uploads.append(Upload(**dict(parse_qsl(request.query, True)), content=request.content))
            return "text/plain", ""
        answer = self.answer(request)
        if answer is not None:
            return answer if isinstance(answer, tuple) else ("application/json", json.dumps(answer))
        folder = ROOT / "extension/.output/stand-ins" / self.name
        if request.path.startswith("/assets/"):
            return mimetypes.guess_type(request.path)[0], (folder / "assets" / Path(request.path).name).read_bytes()
        return "text/html; charset=utf-8", self.page((folder / "index.html").read_text())


class QuietHandler(BaseHTTPRequestHandler):
    def read_body(self):
        return self.rfile.read(int(self.headers.get("Content-Length", 0)))

    def reply(self, content_type, content, policy=STRICT_POLICY):
        data = content.encode() if isinstance(content, str) else content
        self.send_response(200)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Content-Security-Policy", policy)
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(data)

    def handle(self):
        # The browser opens connections ahead of need and drops them.
        with suppress(ConnectionError, ssl.SSLError):
            super().handle()

    def log_message(self, *_):
        pass

    def do_GET(self):
        self.do_POST()


class LocalServer(ThreadingHTTPServer):
    request_queue_size = 64

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _SiteHandler(QuietHandler):
    def do_POST(self):
        url = urlsplit(self.path)
        request = Request(self.headers["Host"], url.path, url.query, self.read_body(), self.headers["Cookie"])
        if not (site := self.server.sites.get(request.host)):
            self.send_error(404)
        elif location := site.redirects.get(request.path):
            self.send_response(302)
            self.send_header("Location", location)
            self.end_headers()
        else:
            self.reply(*site.respond(request), site.policy)


class Internet(LocalServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _SiteHandler)
        self.sites = {}
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        trustme.CA().issue_cert("localhost").configure_cert(context)
        self.socket = context.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)

    def host(self, site):
        self.sites |= dict.fromkeys(site.hosts, site)
        return site
