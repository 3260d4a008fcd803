"""Chromium, and pages that report what no Stateside page may do."""

import shutil
from contextlib import suppress
from urllib.parse import urlsplit

from playwright.sync_api import Error

from tests.support.server import HOST

LAPTOP = {"width": 1366, "height": 768}
TABLET = {"width": 768, "height": 1024}
# Another name for loopback, which a browser does not take for a secure context.
LAN_NAME = "teachers-laptop.test"
# The headless shell is the same engine with no browser around it, and far cheaper to run.
CHROMIUM_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
INSTALL_HINT = (
    "Browser tests need Chromium on PATH. On Debian: sudo apt-get install chromium-headless-shell"
)

REPORT_VIOLATIONS = """
document.addEventListener("securitypolicyviolation", (event) => {
  const where = `${event.sourceFile}:${event.lineNumber} on ${location.pathname}`;
  reportProblem(`CSP violation: ${event.violatedDirective} blocked ${event.blockedURI} (${where})`);
});
"""


def find_chromium():
    return next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)


def launch(playwright):
    # No other name resolves, so a page that asks for another host reaches nothing.
    only_loopback = f"--host-resolver-rules=MAP {LAN_NAME} {HOST}, MAP * ~NOTFOUND, EXCLUDE {HOST}"
    args = [only_loopback, "--no-proxy-server"]
    return playwright.chromium.launch(executable_path=find_chromium(), args=args)


def close_context(context):
    """Chromium can lose a close that meets a navigation, and Playwright then waits for ever."""
    for page in context.pages:
        # The page's own navigation may interrupt a try.
        for _ in range(3):
            with suppress(Error):
                page.goto("about:blank", timeout=10_000)
                break
    context.close()


class Pages:
    """Opens each page in a context of its own, like a separate laptop, and collects problems."""

    def __init__(self, browser):
        self.problems = []
        self._browser = browser
        self._contexts = []

    def __call__(self, viewport=LAPTOP, **options):
        """`viewport` is a dict or (width, height). Options go to Playwright's `new_context`."""
        if not isinstance(viewport, dict):
            viewport = dict(zip(("width", "height"), viewport, strict=True))
        # Drawing animations without a graphics card takes much of a core for each page.
        options.setdefault("reduced_motion", "reduce")
        context = self._browser.new_context(viewport=viewport, **options)
        self._contexts.append(context)
        context.expose_function("reportProblem", lambda problem: self.problems.append(problem))
        context.add_init_script(REPORT_VIOLATIONS)
        context.on("weberror", lambda event: self.problems.append(f"JS error: {event.error}"))
        context.on("request", self._check_host)
        return context.new_page()

    def close(self):
        for context in self._contexts:
            close_context(context)

    def _check_host(self, request):
        if urlsplit(request.url).hostname not in {HOST, LAN_NAME, None}:
            self.problems.append(f"Request to another host: {request.url}")
