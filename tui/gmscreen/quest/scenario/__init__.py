"""What is on the board, however it came to be there."""
