"""A server whose static files the browser may cache: loading them is most of a visit's cost."""

import mimetypes
from functools import cache

from django.conf import settings
from django.test.testcases import LiveServerThread

from classroom.activities.cards.printing.fingerprint import static_file
from tests.support.server import HOST

# Pages must hold still while they are measured. A test sends its own updates through `stream`.
STAND_IN_STREAM = """
window.EventSource = class extends EventTarget {
  constructor(url) {
    super();
    [this.url, window.stream] = [url, this];
    setTimeout(() => this.send("ping", ""));
    this.pings = setInterval(() => this.send("ping", ""), 5000);
  }
  send(name, data) { this.dispatchEvent(new MessageEvent(name, { data })); }
  close() { clearInterval(this.pings); }
};
"""


class Site:
    """Django answers for every page, unless `stand_in` is set to another WSGI application."""

    def __init__(self):
        self.stand_in = None
        thread = LiveServerThread(HOST, static_handler=self._with_static_files)
        thread.daemon = True
        thread.start()
        thread.is_ready.wait()
        self.url = f"http://{HOST}:{thread.port}"

    def leave(self, page):
        """Stops the page's requests. Going to about:blank would cost a new renderer process."""
        page.goto(f"{self.url}{settings.STATIC_URL}ui/star.svg")

    def _with_static_files(self, django):
        def application(environ, start_response):
            path = environ["PATH_INFO"]
            if not path.startswith(settings.STATIC_URL):
                return (self.stand_in or django)(environ, start_response)
            kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
            content = static_file(path).read_bytes()
            start_response("200 OK", [("Content-Type", kind), ("Cache-Control", "max-age=3600")])
            return [content]

        return application


@cache
def site():
    return Site()


@cache
def stand_in_for_streams(page):
    page.add_init_script(STAND_IN_STREAM)
