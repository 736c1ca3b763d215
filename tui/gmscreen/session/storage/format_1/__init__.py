"""Reading format 1, which left out each field that had its default value.

Those defaults are written here as they were, and never change. Each function takes a stored object
as parsed JSON, and returns it in today's shape.
"""

from typing import Any

Json = dict[str, Any]
