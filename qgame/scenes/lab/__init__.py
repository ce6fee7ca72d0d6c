"""The screens behind the sandbox's Lab tab."""
