"""Messages and progress, on standard error."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.console import Console
from rich.progress import Progress

_console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_LOG_SECONDS = 30


def printable(text: str) -> str:
    """File names and documents must not drive the terminal."""
    return _UNPRINTABLE.sub("\ufffd", text)


def is_unicode(text: str) -> bool:
    """False for a file name or an argument whose bytes are not valid in the system's encoding."""
    return not re.search("[\ud800-\udfff]", text)


def say(message: str) -> None:
    _console.print(printable(message))


@contextmanager
def progress(label: str, total: float, done: float = 0) -> Iterator[Callable[[float], None]]:
    """A bar with the time left or, in a log, a line now and then. Gives the function that advances it."""
    with Progress(console=_console, speed_estimate_period=600, redirect_stdout=False) as bar:
        bar.add_task(label, total=total, completed=int(done))
        (task,) = bar.tasks
        logged = time.monotonic()

        def advance(amount: float) -> None:
            nonlocal logged
            bar.advance(task.id, amount)
            if not _console.is_terminal and time.monotonic() - logged > _LOG_SECONDS and task.time_remaining:
                say(f"{label}: {task.percentage:.0f}%, {timedelta(seconds=task.time_remaining)} left")
                logged = time.monotonic()

        yield advance
        bar.update(task.id, completed=total)
