"""What a session is about. Each topic's state is a fold over its own events."""
