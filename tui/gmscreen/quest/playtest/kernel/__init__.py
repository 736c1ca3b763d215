"""The compiled playtest: geometry and tactics, on top of `rules`."""
