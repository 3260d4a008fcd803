import ast
import importlib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MODULES = sorted(
    ".".join(path.relative_to(ROOT).with_suffix("").parts)
    for path in (ROOT / "benchmarks").rglob("*.py")
    if "node_modules" not in path.parts
)


@pytest.mark.parametrize("name", MODULES)
def test_all_that_a_benchmark_imports_is_there(name):
    """Several import inside their functions, after setting Django up."""
    source = Path(importlib.import_module(name).__file__).read_text(encoding="utf-8")
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom):
            wanted = [alias.name for alias in node.names]
            module = __import__(node.module, fromlist=wanted)
            assert [each for each in wanted if not hasattr(module, each)] == []
