"""Declaring a setting once, as a field of a frozen dataclass.

Its check, its key in a file, its flag and its slider all follow from that declaration.
"""

from dataclasses import MISSING, dataclass, field, fields
from typing import Any

from qgame.base.limits import Allowed
from qgame.base.scales import Knob


@dataclass(frozen=True)
class Setting:
    allowed: Allowed
    knob: Knob | None = None
    since_format: int = 1  # The first file format that has it.
    # Why a level is lost with too little of it, and with too much.
    too_low: str = ""
    too_high: str = ""


def setting(default: Any, allowed: Allowed, knob: Knob | None = None, **more: Any) -> Any:
    return field(default=default, metadata={"setting": Setting(allowed, knob, **more)})


def settings_of(record: Any) -> dict[str, Setting]:
    return {one.name: one.metadata["setting"] for one in fields(record) if one.metadata}


def check_fields(record: Any) -> None:
    """Check and normalise each declared field."""
    for one in fields(record):
        value = getattr(record, one.name)
        if one.metadata and value is not one.default:
            checked = one.metadata["setting"].allowed.checked(one.name, value)
            object.__setattr__(record, one.name, checked)


def changed_fields(record: Any) -> dict[str, Any]:
    """The fields that are not at their default."""
    values = ((one, getattr(record, one.name)) for one in fields(record))
    return {one.name: now for one, now in values if one.default is MISSING or now != one.default}


def format_of(record: Any) -> int:
    """The first file format that can hold this record's own settings."""
    declared = settings_of(record)
    used = declared.keys() & changed_fields(record)
    return max((declared[key].since_format for key in used), default=1)
