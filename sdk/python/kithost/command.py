"""The `kithost` script of a wheel, which hands over to the command itself."""

import os
import signal
import sys

from kithost.host import WHEEL_PREFIX


def main() -> None:
    # Python ignores these two, and the command would inherit that.
    for number in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(number, signal.SIG_DFL)
    os.execv(WHEEL_PREFIX / "bin/kithost", ["kithost", *sys.argv[1:]])
