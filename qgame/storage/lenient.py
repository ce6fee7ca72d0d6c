"""Reading stored JSON without losing what this version does not understand."""

from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from qgame.storage.document import Table

Stored = TypeVar("Stored", bound=Struct)


def with_key(table: Table, key: str, value: object, kind: Any) -> Table:
    """`table` with `key` set. An old value that is not of `kind` moves to a key of its own."""
    old, aside = table.get(key), key
    if old is None or known(old, kind) is not None:
        return table | {key: value}
    while aside in table:
        aside += ".unknown"
    return table | {key: value, aside: old}


def known(value: object, kind: Any) -> Any:
    """`value` as a `kind`, or None if it is not one."""
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError:
        return None


def understood(table: Table, kind: type[Stored]) -> Stored:
    """With the default in place of each value that does not fit."""
    whole: Stored | None = known(table, kind)
    return whole or msgspec.convert({k: v for k, v in table.items() if known({k: v}, kind)}, kind)


def storable(value: Struct) -> Table:
    """`value` as JSON holds it. Raises now if it could not be read back."""
    plain = msgspec.to_builtins(value, enc_hook=lambda number: number.item())
    table: Table = msgspec.json.decode(msgspec.json.encode(msgspec.convert(plain, type(value))))
    return table
