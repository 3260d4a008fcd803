import ast
import importlib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path
    for path in sorted((ROOT / "benchmarks").rglob("*.py"))
    if "node_modules" not in path.parts
}
NEEDS_MORE_PACKAGES = "benchmarks.fit_model"


@pytest.mark.parametrize("name", [name for name in SOURCES if name != NEEDS_MORE_PACKAGES])
def test_a_benchmark_can_be_imported(name):
    assert importlib.import_module(name).__doc__


@pytest.mark.parametrize("name", SOURCES)
def test_all_that_it_takes_from_this_project_is_there(name):
    """Several import inside their functions, after setting Django up."""
    for node in ast.walk(ast.parse(SOURCES[name].read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and (ROOT / node.module.split(".")[0]).is_dir():
            wanted = [alias.name for alias in node.names]
            module = __import__(node.module, fromlist=wanted)
            assert [each for each in wanted if not hasattr(module, each)] == []
