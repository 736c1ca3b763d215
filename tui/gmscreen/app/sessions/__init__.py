"""Sessions in the console: new, open, rename, delete, back up and mend."""
