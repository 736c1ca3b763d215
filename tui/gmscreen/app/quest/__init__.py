"""The Quest tab."""
