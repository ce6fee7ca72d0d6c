"""Endless: one maze that keeps changing, one squad that keeps its tables, and a battery."""
