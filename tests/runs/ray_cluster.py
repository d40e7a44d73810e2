"""Runs kgbuild on a two-node Ray cluster, and kills a worker part-way.

A Ray head asks cloud metadata addresses where it runs, so this refuses to start where there is more than loopback.
"""

import fcntl
import os
import socket
import sqlite3
import struct
import sys
import threading
import time
from contextlib import closing, suppress

import psutil

SET_INTERFACE_FLAGS, UP_AND_LOOPBACK = 0x8914, 0x49


def workers():
    found = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "_Worker" in " ".join(process.cmdline()):
                found.append(process)
    return found


def n_stored():
    with suppress(sqlite3.Error), closing(sqlite3.connect("file:spread/kgbuild.sqlite?mode=ro", uri=True)) as store:
        return store.execute("SELECT count(*) FROM documents").fetchone()[0]
    return 0


def kill_a_worker(report):
    while not n_stored() or len(workers()) < 2:
        time.sleep(0.02)
    running = workers()
    report["nodes"] = {process.ppid() for process in running}
    running[0].kill()
    report["stored"] = n_stored()


if __name__ == "__main__":
    assert [name for _, name in socket.if_nameindex()] == ["lo"]
    with socket.socket() as handle:
        fcntl.ioctl(handle, SET_INTERFACE_FLAGS, struct.pack("16sH14x", b"lo", UP_AND_LOOPBACK))
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"

    from ray.cluster_utils import Cluster

    from kgbuild import cli
    from kgbuild.runs import cluster as spreading

    node = {"num_cpus": 1, "num_gpus": 0, "object_store_memory": 200 * 2**20}
    cluster = Cluster(initialize_head=True, head_node_args=node | {"include_dashboard": False})
    try:
        cluster.add_node(**node)
        spreading.PARCEL_CHARS["cpu"], report = 100, {}
        threading.Thread(target=kill_a_worker, args=(report,), daemon=True).start()
        sys.argv = ["kgbuild", "run", "corpus", "--out", "spread", "--ray", cluster.address]
        try:
            cli.main()
        except SystemExit as stop:
            status = stop.code
        assert (status, len(report["nodes"])) == (0, 2)
        assert report["stored"] < n_stored()
    finally:
        cluster.shutdown()
