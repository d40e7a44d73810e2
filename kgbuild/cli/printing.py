"""Results, on standard output."""


def print_line(line: str) -> None:
    """At once, for a program that reads them as they come."""
    print(line, flush=True)
