"""What gridway raises and warns of, beside Python's own exceptions."""

import sys
import warnings


class NoRoute(Exception):
    """The question was sound, and the answer is that no route exists."""

    __module__ = "gridway"

    @property
    def reason(self) -> str:
        """Why there is none."""
        return str(self)


class Note(UserWarning):
    """What the command would say on standard error, as that a title was skipped."""

    __module__ = "gridway"


def note(text: str) -> None:
    """Warns at the user's own line."""
    frame = sys._getframe()
    level = 1
    while frame.f_back is not None and frame.f_globals.get("__package__") == "gridway":
        frame = frame.f_back
        level += 1
    warnings.warn(text, Note, stacklevel=level)
