"""The real command in a process group of its own, for tests that do it harm."""

import os
import resource
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil

PATIENCE = 40  # seconds; only a hang takes this long


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return result


def size_of(path):
    with suppress(FileNotFoundError):
        return path.stat().st_size
    return 0


def disk_of(size):
    """Options under which the command can write no file past `size` bytes."""
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


def _has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


class Job(psutil.Popen):
    def feed(self, text):
        """Give it input without ending that, so that it cannot finish before the harm is done."""
        self.stdin.write(text)
        self.stdin.flush()

    def workers(self):
        with suppress(psutil.Error):
            return [child for child in self.children() if "LokyProcess" in " ".join(child.cmdline())]
        return []

    def press_ctrl_c(self):
        os.killpg(self.pid, signal.SIGINT)

    def ending(self, last_input=None):
        """Its status and messages."""
        messages = self.communicate(last_input, timeout=PATIENCE)[1]
        assert "Traceback" not in messages, messages
        return self.returncode, messages

    def kill_alone(self):
        """As kill -9 does. Its children must then end by themselves."""
        children = self.children(recursive=True)
        self.kill()
        wait_until(lambda: all(map(_has_ended, children)))
        assert self.ending()[0] == -signal.SIGKILL


@contextmanager
def started(folder, *arguments):
    job = Job(
        [sys.executable, "-m", "lexdb", *map(str, arguments)],
        cwd=folder,
        encoding="utf-8",
        start_new_session=True,
        # A test run in the background would hand down its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
    )
    with job:
        try:
            yield job
        finally:
            if job.poll() is None:
                os.killpg(job.pid, signal.SIGKILL)
