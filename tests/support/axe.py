from axe_playwright_python.sync_playwright import Axe

# Text that is still fading in has not reached its contrast.
FINISH_ANIMATIONS = """() => document.getAnimations()
  .filter((each) => each.playState === "running" && each.effect.getComputedTiming().endTime < 5000)
  .forEach((each) => each.finish())"""
OPTIONS = {
    "resultTypes": ["violations"],
    "rules": {"target-size": {"enabled": True}},
    # To preload, it would copy each stylesheet into an inline one, which the CSP refuses.
    "preload": False,
}


def violations(page):
    """What axe-core finds under WCAG 2.2 A and AA and its own best practices, a line each."""
    page.evaluate(FINISH_ANIMATIONS)
    return [
        f"{rule['id']} at {node['target']}: {node['failureSummary']}"
        for rule in Axe().run(page, options=OPTIONS).response["violations"]
        for node in rule["nodes"]
    ]
