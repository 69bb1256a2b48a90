"""Where firsthand keeps its key, its default ledger and other state."""

import os
from pathlib import Path


def home() -> Path:
    """`FIRSTHAND_HOME`, or else a folder in the user's data folder. It may not exist yet."""
    if folder := os.environ.get("FIRSTHAND_HOME"):
        return Path(folder).expanduser()
    from platformdirs import user_data_path

    return user_data_path("firsthand", appauthor=False)
