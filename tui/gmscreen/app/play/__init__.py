"""The screen of a game in play, with the questions that it asks in place."""
