"""Bots that play a whole quest on its board, square by square, many times over."""
