"""Imports go down the layers of docs/architecture.md, and never up."""

import ast
from pathlib import Path

import pytest

import qgame

PACKAGE = Path(qgame.__file__).parent
LAYERS = [
    "__main__", "cli", "commands", "gym", "api", "results", "figures", "scripted", "window", "app",
    "scenes", "board", "ui", "progress", "own", "storage", "text", "endless", "levels", "learning",
    "solving", "world", "base",
]  # fmt: skip
ENGINE = LAYERS[LAYERS.index("storage") + 1 :]
FORBIDDEN = {
    "ui": tuple(f"qgame.{layer}" for layer in ENGINE),
    "storage": ("pygame",),
    "api": ("pygame", "qgame.ui", "qgame.board", "qgame.figures"),
    "results": ("pygame", "qgame.ui", "qgame.board"),
    **dict.fromkeys(ENGINE, ("pygame", "pathlib", "time", "datetime", "io")),
}
FILES = [path for path in PACKAGE.rglob("*.py") if path != PACKAGE / "__init__.py"]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_what_is_below_it(layer):
    own = [
        path for path in FILES if path.relative_to(PACKAGE).parts[0].removesuffix(".py") == layer
    ]
    above = [f"qgame.{name}" for name in LAYERS[: LAYERS.index(layer)]]
    banned = tuple(f"{name}." for name in (*above, *FORBIDDEN.get(layer, ())))
    assert own
    assert [
        (p.name, name) for p in own for name in imports(p) if f"{name}.".startswith(banned)
    ] == []


def test_every_module_is_in_a_layer():
    assert {path.relative_to(PACKAGE).parts[0].removesuffix(".py") for path in FILES} == set(LAYERS)
