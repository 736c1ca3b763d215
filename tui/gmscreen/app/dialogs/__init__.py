"""Dialogs that more than one tab uses."""
