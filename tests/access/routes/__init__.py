"""Who may use each route, gathered from the modules here. A route that is missing fails."""

from importlib import import_module
from pkgutil import iter_modules

ROUTES = {
    route: allowed
    for module in iter_modules(__path__)
    for route, allowed in getattr(import_module(f"{__name__}.{module.name}"), "ROUTES", {}).items()
}
