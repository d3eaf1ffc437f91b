#!/usr/bin/env python3
"""Counts many shards on a Dask cluster, and merges the counts.

    dask_counts.py [--scheduler ADDRESS] --command "moves --by first,result" logs/*.gz > counts.csv

Each worker needs gridtally on its PATH, and the shards at the same paths. The exit code is gridtally's:
1 if some records had a problem, and 2, with no output, if a shard failed.
"""

import argparse
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from distributed import Client, LocalCluster, as_completed


def count_shard(command: list[str], shard: str) -> subprocess.CompletedProcess[bytes]:
    # Dask runs a task on each core, so each takes one thread.
    ran = subprocess.run(["gridtally", *command, "--threads", "1", shard], capture_output=True, check=False)
    if ran.returncode not in (0, 1):
        raise RuntimeError(ran.stderr.decode(errors="replace").strip() or f"exit code {ran.returncode}")
    return ran


def count_all(client: Client, command: list[str], shards: list[str]) -> int:
    futures = [client.submit(count_shard, command, str(Path(shard).absolute()), pure=False) for shard in shards]
    for future in as_completed(futures):
        if future.status != "finished":
            print(f"shard {shards[futures.index(future)]} failed: {future.exception()}", file=sys.stderr)
            return 2
    results = client.gather(futures)
    with tempfile.TemporaryDirectory() as folder:
        # The order of the parts decides ties in a bingo summary.
        for index, result in enumerate(results):
            sys.stderr.buffer.write(result.stderr)
            (Path(folder) / str(index)).write_bytes(result.stdout)
        raw = ["--raw"] if "--raw" in command else []
        merged = subprocess.run(["gridtally", "merge", *raw, *map(str, range(len(shards)))], cwd=folder, check=False)
    return max(merged.returncode, *(int(result.returncode) for result in results))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--command", default="moves --summary", help="a gridtally command with --by or --summary")
    parser.add_argument("--scheduler", help="a scheduler's address; without one, a local cluster is started")
    parser.add_argument("--workers", type=int, help="the size of the local cluster")
    parser.add_argument("shards", nargs="+")
    options = parser.parse_args()
    command = shlex.split(options.command)
    if options.scheduler:
        with Client(options.scheduler) as client:
            return count_all(client, command, options.shards)
    cluster = LocalCluster(n_workers=options.workers, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client:
        return count_all(client, command, options.shards)


if __name__ == "__main__":
    sys.exit(main())
