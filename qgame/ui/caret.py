"""Editing text: the caret, the selection and undo. Places count characters."""

import re
from dataclasses import dataclass, field

WORD = re.compile(r"\w+|[^\w\s]+")


@dataclass
class Caret:
    text: str
    place: int = 0
    anchor: int = 0  # The other end of the selection.
    earlier: list[tuple[str, int, int]] = field(default_factory=list)
    undone: list[tuple[str, int, int]] = field(default_factory=list)

    @property
    def span(self) -> tuple[int, int]:
        return min(self.place, self.anchor), max(self.place, self.anchor)

    @property
    def selected(self) -> str:
        return self.text[slice(*self.span)]

    def move(self, place: int, selecting: bool = False) -> None:
        self.place = min(max(0, place), len(self.text))
        self.anchor = self.anchor if selecting else self.place

    def select_all(self) -> None:
        self.anchor, self.place = 0, len(self.text)

    def select_word(self) -> None:
        for word in WORD.finditer(self.text):
            if word.start() <= self.place <= word.end():
                self.anchor, self.place = word.span()
                return

    def beside(self, way: int, by_word: bool) -> int:
        """The place one character or word to the left (-1) or the right (1)."""
        if not by_word:
            return self.place + way
        words = list(WORD.finditer(self.text))
        if way < 0:
            return max((word.start() for word in words if word.start() < self.place), default=0)
        ends = (word.end() for word in words if word.end() > self.place)
        return min(ends, default=len(self.text))

    def replace(self, added: str = "", longest: int = 0) -> None:
        """Put as much of `added` as fits in place of the selection."""
        start, end = self.span
        added = added[: max(0, longest - len(self.text) + end - start)]
        if added or start < end:
            self.earlier.append((self.text, self.place, self.anchor))
            self.undone.clear()
            self.text = self.text[:start] + added + self.text[end:]
            self.move(start + len(added))

    def undo(self, again: bool = False) -> None:
        source, target = (self.undone, self.earlier) if again else (self.earlier, self.undone)
        if source:
            target.append((self.text, self.place, self.anchor))
            self.text, self.place, self.anchor = source.pop()
