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


def split_command(whole: list[str]) -> tuple[list[str], list[str]]:
    """The command for each shard, and the one that merges their counts."""
    parser = argparse.ArgumentParser(prog="--command", add_help=False, allow_abbrev=False)
    parser.add_argument("--format", choices=["csv", "jsonl", "table"], default="csv")
    parser.add_argument("--raw", action="store_true")
    parser.add_argument("--output", "-o", type=Path)
    flags, command = parser.parse_known_args(whole)
    raw = ["--raw"] if flags.raw else []
    output = ["--output", str(flags.output.absolute())] if flags.output not in (None, Path("-")) else []
    # A table is for people, and cannot be read back.
    part_format = "csv" if flags.format == "table" else flags.format
    return [*command, *raw, "--format", part_format], ["merge", *raw, *output, "--format", flags.format]


def count_all(client: Client, command: list[str], merge: list[str], shards: list[str]) -> int:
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
        merged = subprocess.run(["gridtally", *merge, *map(str, range(len(shards)))], cwd=folder, check=False)
    return max(merged.returncode, *(int(result.returncode) for result in results))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--command", default="moves --summary", help="a gridtally command with --by or --summary")
    parser.add_argument("--scheduler", help="a scheduler's address; without one, a local cluster is started")
    parser.add_argument("--workers", type=int, help="the size of the local cluster")
    parser.add_argument("shards", nargs="+")
    options = parser.parse_args()
    command, merge = split_command(shlex.split(options.command))
    if options.scheduler:
        with Client(options.scheduler) as client:
            return count_all(client, command, merge, options.shards)
    cluster = LocalCluster(n_workers=options.workers, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client:
        return count_all(client, command, merge, options.shards)


if __name__ == "__main__":
    sys.exit(main())
