"""The `kithost` script of a wheel, which replaces itself with the real command."""

import os
import signal
import sys

from kithost.host import WHEEL_PREFIX


def main() -> None:
    # Python ignores these two signals. Restore them, or the command would ignore them too.
    for number in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(number, signal.SIG_DFL)
    os.execv(WHEEL_PREFIX / "bin/kithost", ["kithost", *sys.argv[1:]])
