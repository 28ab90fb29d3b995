"""Where the project's files are, in a checkout and in an installed wheel."""

from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).parent
_INSTALLED = (PACKAGE / "templates").is_dir()
_ASSETS = PACKAGE if _INSTALLED else PACKAGE.parent

TEMPLATES = _ASSETS / "templates"
STATIC = _ASSETS / "static"
CATALOGUES = PACKAGE / "locale"


def default_data_folder() -> Path:
    """Give a checkout's `instance/` or, when installed, the user's data folder."""
    return platformdirs.user_data_path("fusefuda") if _INSTALLED else PACKAGE.parent / "instance"
