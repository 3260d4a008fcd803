from axe_playwright_python.base import AXE_SCRIPT

LOADER = f"window.loadAxe = function () {{ {AXE_SCRIPT}\n}};"
# Only the lines come back: the whole result takes longer to hand over than to find.
AUDIT = """async (options) => {
  if (!window.axe) loadAxe();
  // Text that is still fading in has not reached its contrast.
  document.getAnimations()
    .filter((each) => each.playState === "running")
    .filter((each) => each.effect.getComputedTiming().endTime < 5000)
    .forEach((each) => each.finish());
  const { violations } = await axe.run(options);
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
}"""
OPTIONS = {
    "resultTypes": ["violations"],
    "rules": {"target-size": {"enabled": True}},
    # To preload, it would copy each stylesheet into an inline one, which the CSP refuses.
    "preload": False,
}


def keep_ready(page):
    """Saves sending and compiling axe-core again for each document that this page visits."""
    page.add_init_script(LOADER)


def violations(page):
    """What axe-core finds under WCAG 2.2 A and AA and its own best practices, a line each."""
    if not page.evaluate("'loadAxe' in window"):
        page.evaluate(f"() => {{ {LOADER} }}")
    return page.evaluate(AUDIT, OPTIONS)
