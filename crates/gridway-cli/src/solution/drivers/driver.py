"""Runs a Python solution: `driver.py SOURCE TASK`.

The task is `compile`, `program`, or the problem whose `solution` to call.
"""

import sys
import types

SHOWN_FRAMES = 5


def compiled(path: str) -> types.CodeType:
    with open(path, encoding="utf-8") as file:
        return compile(file.read(), path, "exec")


def load(path: str, name: str) -> types.ModuleType:
    module = types.ModuleType(name)
    module.__file__ = path
    sys.modules[name] = module
    try:
        exec(compiled(path), vars(module))
    except SystemExit as leaving:
        # A file's own tests may end with `exit()`.
        if leaving.code:
            raise
    return module


def shown(value: object) -> str:
    """An integer, NumPy's too, as its digits, and anything else as Python shows it."""
    if hasattr(type(value), "__index__") and not isinstance(value, bool):
        return str(value)
    return repr(value)


def read_boards() -> list:
    boards = []
    with open("gridway-input") as file:
        for size in file:
            rows = int(size.split()[0])
            boards.append([list(map(int, next(file).split())) for _ in range(rows)])
    return boards


def call_solution(path: str, problem: str) -> None:
    boards = read_boards()
    # Standard output leads nowhere, and standard error is kept for a crash.
    sys.stderr = sys.stdout
    solution = load(path, "solution").solution
    for board in boards:
        size = len(board), len(board[0])
        answer = solution(*size, board) if problem == "pedestrian" else solution(board)
    with open("gridway-answer", "w") as file:
        file.write(shown(answer))


def report(error: BaseException, path: str) -> None:
    """Prints an error with the last of the user's own frames."""
    # Importing it takes longer than most runs do.
    import traceback

    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename == path]
    lines = traceback.format_list(own[-SHOWN_FRAMES:])
    if lines:
        lines.insert(0, "Traceback (most recent call last):\n")
    lines += traceback.format_exception_only(type(error), error)
    print("".join(lines), file=sys.__stderr__)


def watch_threads(path: str) -> None:
    """Makes an error in a thread a crash. Programs start one to get a deep stack."""
    import os
    import threading

    def crash(raised: threading.ExceptHookArgs) -> None:
        if isinstance(raised.exc_value, Exception):
            report(raised.exc_value, path)
            os._exit(1)

    threading.excepthook = crash


def main() -> None:
    _, path, task = sys.argv
    sys.argv = [path]
    try:
        if task == "compile":
            compiled(path)
            print(sys.executable)
        elif task == "program":
            watch_threads(path)
            load(path, "__main__")
        else:
            call_solution(path, task)
    except Exception as error:
        report(error, path)
        sys.exit(1)
    finally:
        # The message of a `sys.exit` is printed after this.
        sys.stderr = sys.__stderr__


main()
