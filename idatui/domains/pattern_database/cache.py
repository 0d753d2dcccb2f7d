"""The disk cache of pattern databases. A file is one byte per entry, then a CRC-32."""

from collections.abc import Callable, Generator, Mapping
from contextlib import suppress
from typing import Any
from zlib import crc32

lazy from platformdirs import user_cache_path

from idatui.atomic_write import write_atomically
from idatui.cooperative import SlicedTask
from idatui.core.problem import ProblemBase

type TableBuildTask = Generator[float, None, bytes]
"""Yields the completed fraction, from 0 to 1, and returns the table."""


def load_or_build_table(name: str, build: Callable[[], TableBuildTask]) -> TableBuildTask:
    """`name` is the cache key and must determine the table. A corrupt file is rebuilt."""
    file = None
    with suppress(OSError, RuntimeError):  # RuntimeError: there is no home directory.
        file = user_cache_path("idatui") / f"{name}.table"
        data = file.read_bytes()
        if data[-4:] == _compute_checksum(name, table := data[:-4]):
            return table
    table = yield from build()
    with suppress(OSError):  # The cache is optional.
        if file:
            file.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(file, table + _compute_checksum(name, table), durable=False)
    return table


def _compute_checksum(name: str, table: bytes) -> bytes:
    return crc32(table, crc32(name.encode())).to_bytes(4, "big")


def load_tables(
    problem: ProblemBase[Any], builders: Mapping[str, Callable[[], TableBuildTask]]
) -> SlicedTask[list[bytes]]:
    """Return the table for each name, building those not cached and updating `problem.progress`."""
    tables: list[bytes] = []
    for name, build_table in builders.items():
        task = load_or_build_table(name, build_table)
        try:
            while True:
                problem.progress = (len(tables) + next(task)) / len(builders)
                yield
        except StopIteration as stop:
            tables.append(stop.value)
    problem.progress = None
    return tables
