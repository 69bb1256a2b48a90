"""The errors that firsthand raises. Each message says what to do about it."""


class FirsthandError(Exception):
    """The base of every error that firsthand raises on purpose."""


class InputError(FirsthandError, ValueError):
    """A trace, table, policy, question or fact that cannot be used as given."""


class LimitError(InputError):
    """Input past a stated limit of size, nesting or rate."""


class MissingExtraError(FirsthandError, ImportError):
    """A feature whose optional dependencies are not installed."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(
            f"{feature} needs the '{extra}' extra. "
            f"In firsthand's folder, run: pip install '.[{extra}]'"
        )
