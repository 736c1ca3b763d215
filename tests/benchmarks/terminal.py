"""A program in a real pseudo-terminal, timed from outside. Needs a POSIX system."""

import fcntl
import os
import pty
import re
import select
import signal
import struct
import subprocess
import termios
import time

ESCAPES = re.compile(rb"\x1b\[[0-9;?<>=]*[ -/]*[@-~]")
BELL = b"\a"
QUIET_SECONDS = 0.06


class Terminal:
    def __init__(self, *command, size=(140, 42)):
        self._side, other = pty.openpty()
        fcntl.ioctl(other, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        environment = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        self.began = time.perf_counter()
        self.process = subprocess.Popen(
            command, stdin=other, stdout=other, stderr=other, env=environment
        )
        os.close(other)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._side)

    def hang_up(self, signalled=True):
        """As when the terminal's window is closed."""
        with open(os.devnull) as nothing:  # noqa: PTH123
            os.dup2(nothing.fileno(), self._side)
        if signalled:
            self.process.send_signal(signal.SIGHUP)

    def until(self, pattern, timeout=40):
        """Milliseconds from the start, or the last key, until some text is drawn."""
        seen = b""
        while not re.search(pattern.encode(), ESCAPES.sub(b"", seen)):
            readable = select.select([self._side], [], [], timeout)[0]
            if not readable or time.perf_counter() > self.began + timeout:
                last = ESCAPES.sub(b"", seen)[-2000:].decode(errors="replace")
                raise TimeoutError(f"never saw {pattern}: {last}")
            seen = seen[-20000:] + os.read(self._side, 1 << 16)
        return (time.perf_counter() - self.began) * 1000

    def settle(self, quiet=0.5):
        """When the last output came, once there has been none for a while."""
        last = time.perf_counter()
        while select.select([self._side], [], [], quiet)[0]:
            os.read(self._side, 1 << 16)
            last = time.perf_counter()
        return last

    def send(self, keys):
        self.began = time.perf_counter()
        os.write(self._side, keys.encode())

    def press(self, key):
        """Milliseconds from a key until the last of the drawing that it causes."""
        self.send(key)
        assert select.select([self._side], [], [], 10)[0], f"{key!r} drew nothing"
        assert os.read(self._side, 1 << 16) != BELL, f"{key!r} meant nothing"
        return self.since_key(self.settle(QUIET_SECONDS))

    def since_key(self, moment):
        return (moment - self.began) * 1000

    def answers(self, key, pattern, rest=0.0):
        """After a rest, milliseconds from a key until some text is drawn on a busy screen."""
        end = time.perf_counter() + rest
        while select.select([self._side], [], [], max(0, end - time.perf_counter()))[0]:
            os.read(self._side, 1 << 16)
        self.send(key)
        return self.until(pattern)

    def peak_megabytes(self):
        with open(f"/proc/{self.process.pid}/status") as status:  # noqa: PTH123
            return int(re.search(r"VmHWM:\s+(\d+)", status.read())[1]) / 1024
