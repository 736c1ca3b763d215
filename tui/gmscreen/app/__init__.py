"""The Textual console."""

import os

# At Textual's usual 60, a key that needs a second frame waits up to 17 ms for it.
os.environ.setdefault("TEXTUAL_FPS", "250")
