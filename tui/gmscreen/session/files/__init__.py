"""Finding, copying and recovering whole sessions."""
