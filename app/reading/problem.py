"""Why an input was refused, as a code that `explain` turns into a sentence."""


class Problem(ValueError):
    def __init__(self, code: str, field: str = "", **details: object) -> None:
        super().__init__(code)
        self.code = code
        self.field = field
        self.details = details


def listed(names: list[str], most: int = 12) -> str:
    """Names for a message, which must stay short whatever the input."""
    return ", ".join([*(name[:60] for name in names[:most]), *(["…"] if names[most:] else [])])
