from axe_playwright_python.sync_playwright import Axe


def violations(page):
    """What axe-core finds under WCAG 2.2 A and AA and its own best practices, a line each."""
    options = {"resultTypes": ["violations"], "rules": {"target-size": {"enabled": True}}}
    return [
        f"{rule['id']} at {node['target']}: {node['failureSummary']}"
        for rule in Axe().run(page, options=options).response["violations"]
        for node in rule["nodes"]
    ]
