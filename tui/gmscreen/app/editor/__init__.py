"""The editor on the map."""
