"""The rules of a fight, written once, as Numba functions over one record. `layout` describes that record."""
