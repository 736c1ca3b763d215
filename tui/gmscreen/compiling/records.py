"""The structured records that kernels work on."""

from typing import Any

import numpy as np


def record(**fields: Any) -> np.dtype[np.void]:
    """A record's type. Each field is a type, or a type and a length."""
    return np.dtype(list(fields.items()), align=True)


def set_fields(target: Any, **fields: Any) -> None:
    """Set some fields of a record."""
    for name, value in fields.items():
        target[name] = value
