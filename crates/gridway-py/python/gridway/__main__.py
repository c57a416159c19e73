"""The `gridway` command."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's own handler would act only after the command had finished.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command(["gridway", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
