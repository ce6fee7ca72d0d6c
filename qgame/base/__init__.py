"""What every layer uses: limits on input, compiled code and work that can be stopped."""
