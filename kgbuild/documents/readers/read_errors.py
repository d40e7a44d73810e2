"""One message for a file that its parser cannot make out."""

from collections.abc import Iterator
from contextlib import contextmanager

from kgbuild.core.errors import KgbuildError, UnreadableFile


@contextmanager
def parsing(suffix: str) -> Iterator[None]:
    """Parsers raise all sorts on damaged files, and none may end the run."""
    try:
        yield
    except KgbuildError:
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {str(error)[:150]}"
        raise UnreadableFile(f"it is corrupt, or no {suffix} file ({cause})") from error
