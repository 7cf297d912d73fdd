"""Runs a command to its end, and measures it from outside."""

import compileall
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module

import psutil

# Looks are frequent at first, so that a short process gets several, and then take little from the cores.
_FIRST_PAUSE, _LONGEST_PAUSE = 0.02, 0.1


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    memory: int  # bytes at the peak, over the process and its workers
    disk: int  # bytes at the peak, in the watched folder
    output: str

    def __add__(self, later):
        return Cost(
            self.seconds + later.seconds,
            self.cpu_seconds + later.cpu_seconds,
            max(self.memory, later.memory),
            max(self.disk, later.disk),
            self.output + later.output,
        )


def warm_up():
    """Installing a package compiles it, which a checkout may never have been. Then fill the disk cache."""
    for package in ("lexdb", "lexdb.cli"):
        compileall.compile_dir(import_module(package).__path__[0], quiet=1)
    cli("--help")
    python("-c", "import lexdb.ingest.pipeline")


def cli(*arguments, **options):
    return python("-m", "lexdb", *arguments, **options)


def python(*arguments, watch=None, keeps_output=False):
    """The cost of one Python process. `watch` is a folder whose size counts as its use of the disk."""
    command = [sys.executable, *map(str, arguments)]
    output = subprocess.PIPE if keeps_output else subprocess.DEVNULL
    has_ended = threading.Event()
    cpu_before, started = _cpu_of_children(), time.perf_counter()
    with (
        subprocess.Popen(command, stdout=output, stderr=subprocess.PIPE, encoding="utf-8") as process,
        ThreadPoolExecutor(1) as watcher,
    ):
        peaks = watcher.submit(_peaks, psutil.Process(process.pid), watch, has_ended)
        try:
            printed, messages = process.communicate()
            seconds = time.perf_counter() - started
        finally:
            has_ended.set()
    if process.returncode:
        sys.exit(f"{' '.join(command)} ended with status {process.returncode}:\n{messages}")
    return Cost(seconds, _cpu_of_children() - cpu_before, *peaks.result(), printed or "")


def _cpu_of_children():
    times = os.times()
    return times.children_user + times.children_system


def _peaks(process, folder, has_ended):
    memory = disk = 0
    pause = _FIRST_PAUSE
    while not has_ended.wait(pause):
        with suppress(psutil.Error):  # a process may end between two calls
            family = [process, *process.children(recursive=True)]
            memory = max(memory, sum(member.memory_info().rss for member in family))
        disk = max(disk, _size(folder))
        pause = min(pause * 1.03, _LONGEST_PAUSE)
    return memory, max(disk, _size(folder))


def _size(folder):
    size = 0
    for path in folder.rglob("*") if folder else ():
        with suppress(FileNotFoundError):
            size += path.stat().st_size
    return size
