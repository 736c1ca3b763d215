"""Our own quest file: TOML that holds a whole scenario."""
