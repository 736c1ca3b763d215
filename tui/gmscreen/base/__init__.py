"""What every layer shares: errors, the frozen model, plain text and files."""
