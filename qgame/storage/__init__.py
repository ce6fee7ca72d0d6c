"""World files, progress and where they live. No pygame."""
