"""Spreads documents over processes. PDFium is not thread-safe, so threads would not do."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from math import ceil
from pathlib import Path

from gdprscan.document import Source
from gdprscan.errors import GdprscanError
from gdprscan.results import DocumentResult

# Enough to keep the workers busy behind one slow document, and few enough to keep memory flat.
_QUEUED_FOR_EACH_WORKER = 8
_CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")


def usable_cores() -> int:
    """The cores that this process may use, within its affinity and its container's quota."""
    cores = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    # Without a quota, the file is missing or says "max".
    with suppress(OSError, ValueError):
        quota, period = map(int, _CPU_QUOTA.read_text().split())
        cores = min(cores, ceil(quota / period))
    return cores


def scan_in_workers(
    scan: Callable[[Source], DocumentResult], sources: Sequence[Source], workers: int
) -> Iterator[DocumentResult]:
    pool = ProcessPoolExecutor(workers, initializer=_leave_interrupts_to_parent)
    queued: deque[Future[DocumentResult]] = deque()
    try:
        for source in sources:
            queued.append(pool.submit(scan, source))
            if len(queued) > workers * _QUEUED_FOR_EACH_WORKER:
                yield queued.popleft().result()
        while queued:
            yield queued.popleft().result()
    except BrokenProcessPool as error:
        raise GdprscanError(
            "a worker was killed, perhaps for lack of memory. Try again with --jobs 1."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _leave_interrupts_to_parent() -> None:
    # A worker that dies of the signal prints no traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
