"""What packs and hand-ins share: one JSON file that says what it is, with levels inside as text.

Nothing in either is a path, so reading one opens no other file.
"""

import re
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from qgame.base.limits import InputError, brief
from qgame.learning.scenario import Scenario
from qgame.storage import reader
from qgame.storage.world_toml import MAX_NAME

FORMAT = 1
MOST_MEGABYTES = 4
MAX_LEVELS = 100
LONGEST_CAUSE = 200


class Named(Struct):
    name: Annotated[str, Meta(max_length=MAX_NAME)]

    def __post_init__(self) -> None:
        self.name = self.name.strip()
        if not self.name:
            raise InputError("its name is empty")


Body = TypeVar("Body", bound=Named)


class _Header(Struct):
    qgame: str
    format: int


def sealed(kind: str, body: Named) -> bytes:
    """Refuses what could be written but never opened."""
    table = {"qgame": kind, "format": FORMAT} | msgspec.to_builtins(body)
    lines = (b'  "%s": %s' % (key.encode(), _spread(value)) for key, value in table.items())
    data = b"{\n" + b",\n".join(lines) + b"\n}\n"
    if len(data) > MOST_MEGABYTES << 20:
        raise InputError(f"the {kind} would be larger than the limit of {MOST_MEGABYTES} MB")
    _decoded(data.decode(), kind, type(body))
    return data


def _spread(value: Any) -> bytes:
    """A line for each level. An indenting encoder would give every number a line of its own."""
    if isinstance(value, list):
        return b"[\n    " + b",\n    ".join(map(msgspec.json.encode, value)) + b"\n  ]"
    return msgspec.json.encode(value)


def opened(path: Path, kind: str, shape: type[Body]) -> Body:
    text = reader.text_of(path, MOST_MEGABYTES)
    try:
        return _decoded(text, kind, shape)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _decoded(text: str, kind: str, shape: type[Body]) -> Body:
    try:
        if not re.search(r'"qgame"\s*:', text):
            raise InputError(f"this is not a qgame {kind}" if text.strip() else "the file is empty")
        header = msgspec.json.decode(text, type=_Header)
        if header.qgame != kind:
            raise InputError(f"this is a qgame {brief(header.qgame)}, not a {kind}")
        if header.format != FORMAT:
            cause = "needs a newer qgame" if header.format > FORMAT else "is unknown"
            raise InputError(f"format {brief(header.format)} {cause}")
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"the {kind} is damaged: {str(error)[:LONGEST_CAUSE]}") from None


@lru_cache(maxsize=MAX_LEVELS)  # A whole class hands in the same texts.
def level_in(text: str, number: int) -> Scenario:
    level = reader.parse(text, f"level {number}")
    if level.challenge is None:
        raise InputError(f"level {number}: it has no [challenge] table")
    return level
