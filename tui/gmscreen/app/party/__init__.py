"""The Party tab, and the heroes' dialogs that the Quest tab shares with it."""
