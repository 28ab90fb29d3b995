"""Where the project's files are, in a checkout and in an installed wheel."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).parent
_INSTALLED = (PACKAGE / "templates").is_dir()
_ASSETS = PACKAGE if _INSTALLED else PACKAGE.parent

TEMPLATES = _ASSETS / "templates"
STATIC = _ASSETS / "static"
CATALOGUES = PACKAGE / "locale"
SERVER_DATA = Path("/var/lib/fusefuda")
"""The data folder of deploy/fusefuda.service."""


def default_data_folder() -> Path:
    """Give a checkout's `instance/` or, when installed, the user's data folder or the server's."""
    if not _INSTALLED:
        return PACKAGE.parent / "instance"
    own = platformdirs.user_data_path("fusefuda")
    is_on_server = not own.exists() and os.access(SERVER_DATA / "settings.json", os.R_OK)
    return SERVER_DATA if is_on_server else own
