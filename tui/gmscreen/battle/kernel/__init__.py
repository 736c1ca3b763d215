"""Fights on a line, as Numba functions over the one record that `layout` describes.

The kernel holds the geometry and the tactics, and draws the dice that it hands to `rules`.
"""
