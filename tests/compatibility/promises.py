"""What a release must never take back: its migrations and its public names."""

import inspect
import re
from hashlib import sha256
from importlib import import_module
from pathlib import Path

from django.apps import apps
from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = ("classroom", "games", "geography")
VARIABLE = re.compile(r'\("(STATESIDE_\w+)"')
# docs/compatibility.md has the same list.
PUBLIC_MODULES = (
    *("games.registry", "games.record", "games.bots.choose", "games.bots.levels"),
    *(f"games.engine.{name}" for name in ("codec", "dice", "errors", "events", "moves")),
    *(f"games.engine.{name}" for name in ("options", "play", "protocol", "setup")),
    *(f"geography.{name}" for name in ("atlas", "facts", "lexicon", "questions")),
)


def migrations():
    """A checksum of each of our migrations, by its app's label and its name."""
    return {
        f"{app.label}.{path.stem}": checksum(path.read_text("utf-8"))
        for app in sorted(apps.get_app_configs(), key=lambda app: app.label)
        if app.name.startswith(PACKAGES)
        for path in sorted(Path(app.path).glob("migrations/0*.py"))
    }


def checksum(source):
    """Leaves out what changes when code moves: the paths of our modules, and the layout."""
    without_paths = re.sub(r"\bclassroom(\.\w+)*\.(?=\w)", "", source)
    return sha256(re.sub(r"[\s,]", "", without_paths).encode()).hexdigest()


def public_names():
    """One line for each route, command, flag, setting, function, class, method and argument."""
    return sorted({*_routes(get_resolver()), *_commands(), *_settings(), *_python()})


def _routes(resolver, prefix="/"):
    for entry in resolver.url_patterns:
        if isinstance(entry, URLResolver):
            yield from _routes(entry, prefix + str(entry.pattern))
        else:
            # Nobody outside sees what a part of the path is called.
            yield "route " + re.sub(r":\w+>", ">", f"{prefix}{entry.pattern}")


def _commands():
    for name, app in get_commands().items():
        if app.partition(".")[0] in PACKAGES and name != "migrate":
            parser = load_command_class(app, name).create_parser("stateside", name)
            yield from _arguments(f"command {name}", parser)


def _arguments(command, parser):
    yield command
    djangos = {"help", "version", "verbosity", "settings", "pythonpath", "traceback"}
    djangos |= {"no_color", "force_color", "skip_checks"}
    for action in parser._actions:
        if isinstance(action.choices, dict) and action.nargs == "A...":
            for name, inner in action.choices.items():
                yield from _arguments(f"{command} {name}", inner)
        elif action.dest not in djangos:
            yield from (f"{command} {flag}" for flag in action.option_strings)


def _settings():
    for path in (ROOT / "classroom").rglob("*.py"):
        for name in VARIABLE.findall(path.read_text("utf-8")):
            yield f"setting {name}"


def _python():
    yield from (f"game {key}" for key in import_module("games.registry").GAMES)
    for module in map(import_module, PUBLIC_MODULES):
        for name, value in vars(module).items():
            is_own = getattr(value, "__module__", None) == module.__name__
            if not name.startswith("_") and (is_own or name in getattr(module, "__all__", ())):
                yield from _signature(f"python {module.__name__}.{name}", value)


def _signature(path, value):
    yield path
    if inspect.isclass(value):
        for name, member in vars(value).items():
            if not name.startswith("_") and not inspect.ismemberdescriptor(member):
                yield from _signature(f"{path}.{name}", getattr(member, "__func__", member))
        value = vars(value).get("__init__")
    value = inspect.unwrap(value)
    if inspect.isfunction(value) and value.__module__.startswith(PACKAGES):
        for place, each in enumerate(inspect.signature(value).parameters.values()):
            if each.name not in {"self", "cls"}:
                where = "keyword" if each.kind is each.KEYWORD_ONLY else place
                yield f"{path}({where}: {each.name})"
