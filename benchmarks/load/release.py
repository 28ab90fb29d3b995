"""Unpacking an earlier release from git, to run it beside this one."""

import subprocess
import tarfile
from io import BytesIO
from pathlib import Path

ROOT = Path(__file__).parents[2]
RELEASED = "a88dc9d"


def unpack(folder: Path, commit: str = RELEASED) -> Path:
    """Write that commit's site into a folder. `python -m webapp`, run there, is that release."""
    command = ["git", "archive", commit, "benchmarks", "engine", "webapp", "templates", "static"]
    packed = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    with tarfile.open(fileobj=BytesIO(packed)) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(folder)
    return folder
