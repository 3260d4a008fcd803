"""python -m geography.picturemaker ICONS_JSON; docs/data.md says where to get the file."""

import argparse
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from geography.pictures import sprite_contents

STATIC_DIR = Path(__file__).parent / "static"


def draw_sprite(icon_set: Mapping[str, Any], names: Iterable[str]) -> str:
    """An SVG file with one symbol for each name, from an icon set in Iconify's JSON format."""
    lines = [
        '<svg xmlns="http://www.w3.org/2000/svg">',
        "<!-- Fluent Emoji, Copyright (c) Microsoft Corporation, MIT license. -->",
    ]
    for name in names:
        if name not in icon_set["icons"]:
            raise ValueError(f"the icon set has no picture named {name}")
        icon = {**icon_set, **icon_set["icons"][name]}
        if "style" in icon["body"]:
            raise ValueError(f"{name} has an inline style, which the site's pages forbid")
        box = f"0 0 {icon['width']} {icon['height']}"
        lines.append(f'<symbol id="{name}" viewBox="{box}">{icon["body"]}</symbol>')
    return "\n".join([*lines, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the picture sprites.")
    parser.add_argument("icons", type=Path, help="icons.json from @iconify-json/fluent-emoji-flat")
    try:
        icon_set = json.loads(parser.parse_args().icons.read_text(encoding="utf-8"))
        sprites = {path: draw_sprite(icon_set, names) for path, names in sprite_contents().items()}
    except (OSError, ValueError) as error:
        parser.error(str(error))
    for path, sprite in sprites.items():
        (STATIC_DIR / path).write_text(sprite, encoding="utf-8")


if __name__ == "__main__":
    main()
