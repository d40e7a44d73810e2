"""Results, on standard output."""

import sys


def print_line(line: str) -> None:
    """UTF-8 whatever the locale, as on Windows a redirected stream would get a legacy code page."""
    sys.stdout.buffer.write(f"{line}\n".encode())
    sys.stdout.buffer.flush()
