"""The players' page. It is handed a `PlayersPage`, and can reach nothing else of a session."""
