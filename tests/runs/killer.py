"""Kills runs at random moments. They are forked from this process, so that none waits for imports."""

import itertools
import os
import resource
import signal
import sys
import time
from pathlib import Path
from random import Random

import kgbuild
from kgbuild import cli
from kgbuild.model.limits import BATCH_CHARS
from kgbuild.runs import commands, inference  # noqa: F401
from kgbuild.store.store import Store


def die_after(n_documents):
    add, count = Store.add, itertools.count(1)

    def add_and_die(*arguments):
        add(*arguments)
        if next(count) == n_documents:
            os.kill(os.getpid(), signal.SIGKILL)

    Store.add = add_and_die


def fork_run(out, largest_file=None, most_documents=None):
    if pid := os.fork():
        return pid
    if most_documents:
        die_after(most_documents)
    if largest_file:
        resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))
    sys.argv = ["kgbuild", "run", "corpus", "--out", out, "--device", "cpu"]
    try:
        cli.main()
    except SystemExit as stop:
        os._exit(stop.code)


def finish(pid):
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


if __name__ == "__main__":
    BATCH_CHARS["cpu"] = 30
    loaded = kgbuild.load(device="cpu")
    started = time.monotonic()
    assert finish(fork_run("fresh")) == 0
    duration, random = time.monotonic() - started, Random(0)

    n_killed = 0
    for number in range(200):
        # Two kills for each folder, so that some strike a run that is itself resuming.
        pid = fork_run(f"killed{n_killed // 2}")
        time.sleep(random.uniform(0, duration * (0.5 if n_killed % 2 else 1)))
        # On a busy machine both kills could come before the run has begun, and test nothing.
        while n_killed % 2 and not Path(f"killed{n_killed // 2}").exists():
            time.sleep(0.001)
        os.kill(pid, signal.SIGINT if number % 4 == 0 else signal.SIGKILL)
        n_killed += finish(pid) != 0
        if n_killed == 20:
            break
    assert n_killed == 20
    # Inference is so short a part of these runs that all the random kills can miss it.
    for n_documents in (1, 7):
        assert finish(fork_run(f"killed-after{n_documents}", most_documents=n_documents)) == -signal.SIGKILL
    for size in (1_000, 40_000, 100_000, 200_000):
        assert finish(fork_run(f"full{size}", size)) == 1
    for folder in [*Path().glob("killed*"), *Path().glob("full*")]:
        if (folder / "triples.jsonl").exists():
            assert (folder / "triples.jsonl").read_bytes() == Path("fresh/triples.jsonl").read_bytes()
        assert finish(fork_run(folder.name)) == 0
