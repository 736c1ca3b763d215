"""The dice tray and the notes, which open over any tab."""
