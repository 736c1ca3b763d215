"""What the tabs that run fights share."""
