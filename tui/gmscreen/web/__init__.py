"""The players' page. It is handed a `Tableau`, and can reach nothing else of a session."""
