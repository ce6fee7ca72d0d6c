"""Immediate-mode widgets, layout, theme and charts. Knows nothing of learning."""
