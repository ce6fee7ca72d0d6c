import pygame

UNREADABLE = "Nothing was pasted: the clipboard's text is not UTF-8."


def read() -> str | None:
    """None if it is `UNREADABLE`."""
    try:
        return pygame.scrap.get_text()
    except UnicodeDecodeError:
        return None


def write(text: str) -> None:
    pygame.scrap.put_text(text)
