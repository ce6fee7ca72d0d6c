import pygame


def read() -> str:
    return pygame.scrap.get_text()


def write(text: str) -> None:
    pygame.scrap.put_text(text)
