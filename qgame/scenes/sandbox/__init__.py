"""The sandbox: one agent, one world, and every knob."""
