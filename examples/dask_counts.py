#!/usr/bin/env python3
"""Runs one gridtally command on many shards with Dask, and reads every shard in the same way.

    dask_counts.py --command "moves --by first,result" logs/*.gz > counts.csv
    dask_counts.py --command "moves --standings first,second" logs/*.gz > standings.csv
    dask_counts.py --command "plies --solve" --rows plies logs/*.gz

Each worker needs gridtally on its PATH, and the shards at the same paths. The exit code is gridtally's:
1 if some records had a problem, and 2, with no counts, if a shard failed.
"""

import argparse
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from distributed import Client, LocalCluster, as_completed

Ran = subprocess.CompletedProcess[bytes]

# gridtally detects this many files together, and reads later ones in the same way.
SHARDS_DETECTED = 256
# These describe one file and not its records, so each shard may have its own.
FLAGS_OF_ONE_FILE = ["--encoding", "--sheet", "--skip-lines"]
# These compare records with each other, which a worker can do only within its own shard.
NEEDS_ALL_RECORDS = ["--unique", "--top", "anagrams", "find", "rack", "audit"]


class JobError(Exception):
    """The job cannot be done. The text says why."""


def gridtally(arguments: list[str]) -> Ran:
    # Dask runs a task on each core, so each takes one thread.
    ran = subprocess.run(["gridtally", *arguments, "--threads", "1"], capture_output=True, check=False)
    if ran.returncode not in (0, 1):
        raise JobError(ran.stderr.decode(errors="replace").strip() or f"exit code {ran.returncode}")
    return ran


def shared_flags(line: str) -> list[str]:
    """The flags of one line of --explain that hold for every shard."""
    words = iter(shlex.split(line))
    flags = []
    for word in words:
        if word in FLAGS_OF_ONE_FILE:
            next(words)
        else:
            flags.append(word)
    return flags


def fix_reading(client: Client, command: list[str], shards: list[str]) -> list[str]:
    """The flags that make each shard be read as it would be in one run over them all."""
    ran = client.submit(gridtally, [*command, "--explain", *shards[:SHARDS_DETECTED]], pure=False).result()
    sys.stderr.buffer.write(ran.stderr)
    # Shards that are laid out alike share one explanation. It starts with the flags, and ends with the unused columns.
    lines = ran.stdout.decode().splitlines()
    starts = [line for index, line in enumerate(lines) if index == 0 or lines[index - 1].startswith("unused columns:")]
    readings = [shared_flags(line) for line in starts]
    if any(reading != readings[0] for reading in readings):
        ways = "".join(f"\n  {shlex.join(reading)}" for reading in readings)
        raise JobError(f"the shards are read in several ways; give --command the right flags, or run them apart:{ways}")
    return readings[0] if readings else []


def run_shards(client: Client, commands: list[list[str]], names: list[str]) -> list[Ran]:
    futures = [client.submit(gridtally, command, pure=False) for command in commands]
    for future in as_completed(futures):
        if future.status != "finished":
            raise JobError(f"shard {names[futures.index(future)]} failed: {future.exception()}")
    results: list[Ran] = client.gather(futures)
    for result in results:
        sys.stderr.buffer.write(result.stderr)
    return results


def split_command(whole: list[str]) -> tuple[list[str], list[str]]:
    """The command that counts each shard, and the one that merges the counts."""
    parser = argparse.ArgumentParser(prog="--command", add_help=False, allow_abbrev=False)
    parser.add_argument("--format", choices=["csv", "jsonl", "table", "parquet"])
    parser.add_argument("--output", "-o", type=Path)
    parser.add_argument("--standings")
    parser.add_argument("--score-by", choices=["moves", "recorded"])
    for switch in ["--seat-advantage", "--head-to-head"]:
        parser.add_argument(switch, dest="switches", action="append_const", const=switch, default=[])
    flags, command = parser.parse_known_args(whole)

    merge = ["merge", *flags.switches]
    if "--raw" in command:
        merge.append("--raw")
    if flags.output not in (None, Path("-")):
        merge += ["--output", str(flags.output.absolute())]
    if flags.format:
        merge += ["--format", flags.format]
    if flags.standings:
        if has_flag(command, "--by") or has_flag(command, "--review"):
            raise JobError("merged standings cannot have --by or --review")
        result = "recorded_result" if flags.score_by == "recorded" else "result"
        command += ["--by", f"{flags.standings},{result},plies,illegal_a,illegal_b"]
        merge += ["--standings", flags.standings]
    # Parquet keeps the types of the keys, and has a header even where it has no rows.
    return [*command, "--format", "parquet"], merge


def merge_counts(merge: list[str], results: list[Ran]) -> int:
    with tempfile.TemporaryDirectory() as folder:
        # The order of the parts decides ties in a bingo summary.
        parts = [Path(folder) / f"shard-{number}" for number in range(1, len(results) + 1)]
        for part, result in zip(parts, results, strict=True):
            part.write_bytes(result.stdout)
        return subprocess.run(["gridtally", *merge, *(part.name for part in parts)], cwd=folder, check=False).returncode


def has_flag(command: list[str], flag: str) -> bool:
    return any(word.partition("=")[0] == flag for word in command)


def check_command(command: list[str], lists_rows: bool) -> None:
    if has_flag(command, "--rejects") or has_flag(command, "--report"):
        raise JobError("every shard would write the same file, so leave out --rejects and --report")
    if command[:1] in (["standings"], ["compare"]):
        raise JobError("ratings do not add up; use --command 'moves --standings FIRST,SECOND'")
    if lists_rows and any(has_flag(command, flag) for flag in ["--output", "-o", "--format", "--standings"]):
        raise JobError("--rows writes the rows as Parquet, so leave out --output, --format and --standings")
    needs_all = [word for word in NEEDS_ALL_RECORDS if has_flag(command, word)]
    if "score" in command and has_flag(command, "--prizes"):
        needs_all.append("--prizes")
    for word in needs_all:
        print(f"{word} sees one shard at a time, so its answer may not be that of the whole job", file=sys.stderr)


def run_job(client: Client, whole: list[str], names: list[str], rows: Path | None) -> int:
    shards = [str(Path(name).absolute()) for name in names]
    if rows:
        if any(rows.glob("*.parquet")):
            raise JobError(f"{rows} has Parquet files already, which would be read with the new ones")
        command = [*whole, *fix_reading(client, whole, shards)]
        rows.mkdir(parents=True, exist_ok=True)
        parts = [str(rows.absolute() / f"part-{index:05}.parquet") for index in range(len(shards))]
        commands = [[*command, shard, "--output", part] for shard, part in zip(shards, parts, strict=True)]
        return max(result.returncode for result in run_shards(client, commands, names))

    command, merge = split_command(whole)
    command += fix_reading(client, command, shards)
    results = run_shards(client, [[*command, shard] for shard in shards], names)
    return max(merge_counts(merge, results), *(result.returncode for result in results))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--command", help="a gridtally command, without its inputs (default: moves --summary)")
    parser.add_argument("--rows", type=Path, metavar="FOLDER", help="write the rows, as a Parquet file for each shard")
    parser.add_argument("--scheduler", help="a scheduler's address; without one, a local cluster is started")
    parser.add_argument("--workers", type=int, help="the size of the local cluster")
    parser.add_argument("shards", nargs="+")
    options = parser.parse_args()
    command = shlex.split(options.command or ("moves" if options.rows else "moves --summary"))
    try:
        check_command(command, lists_rows=options.rows is not None)
        if options.scheduler:
            with Client(options.scheduler) as client:
                return run_job(client, command, options.shards, options.rows)
        cluster = LocalCluster(n_workers=options.workers, host="127.0.0.1", dashboard_address=None)
        with cluster, Client(cluster) as client:
            return run_job(client, command, options.shards, options.rows)
    except (JobError, OSError) as error:
        print(error, file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
