"""A program in a pseudo-terminal, timed from the bytes typed to the bytes drawn. Linux only."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
from pathlib import Path
from time import perf_counter

PATIENCE = 120


class Terminal:
    def __init__(self, command):
        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", 40, 120, 0, 0))
        environment = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        self.began = perf_counter()
        self.process = subprocess.Popen(command, stdin=slave, stdout=slave, stderr=slave, env=environment)
        os.close(slave)

    def until(self, text):
        """Seconds from the start, or from the last keys, until this is drawn."""
        seen = b""
        while text.encode() not in seen:
            if not select.select([self.master], [], [], PATIENCE)[0]:
                raise TimeoutError(f"{text!r} was never drawn.")
            seen += os.read(self.master, 1 << 16)
        return perf_counter() - self.began

    def type(self, keys):
        self.began = perf_counter()
        os.write(self.master, keys.encode())

    def rest(self, seconds):
        end = perf_counter() + seconds
        while (left := end - perf_counter()) > 0 and select.select([self.master], [], [], left)[0]:
            os.read(self.master, 1 << 16)

    def close(self):
        """Returns the most memory that it held, in MB."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        self.process.kill()
        self.process.wait()
        os.close(self.master)
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024
