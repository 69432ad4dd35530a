"""Why an input was refused, as a code that `explain` turns into a sentence."""


class Problem(ValueError):
    def __init__(self, code: str, field: str = "", **details: object) -> None:
        super().__init__(code)
        self.code = code
        self.field = field
        self.details = details
