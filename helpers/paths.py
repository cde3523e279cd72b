"""Where the course's own files are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries notebooks/ and data/ inside the package. In a checkout they lie beside it.
COURSE = PACKAGE / "course" if (PACKAGE / "course").is_dir() else PACKAGE.parent


def restore_command(path: Path) -> str:
    """Return the terminal command that brings back a missing file of the course."""
    return f'git -C "{COURSE}" restore "{path.relative_to(COURSE).as_posix()}"'
