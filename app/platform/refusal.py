"""Every refusal has a stable code."""


class RefusalError(Exception):
    """A request that changed nothing. `detail` is English, and quotes nobody's text."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail


class UnavailableError(RefusalError):
    """The database did not answer. If this ends a commit, the commit may have happened."""

    def __init__(self, detail: str = "The database is away. Try again in a moment.") -> None:
        super().__init__("unavailable", detail)


class OvertakenError(RefusalError):
    """What a write was based on has changed since it was read. It left nothing."""

    def __init__(self) -> None:
        super().__init__("unavailable", "Something else came first. Try again.")


class ConflictError(Exception):
    """A write met a unique key, or its room has been deleted. It left nothing."""


def require(condition: object, code: str, detail: str) -> None:
    """Refuse unless `condition` holds."""
    if not condition:
        raise RefusalError(code, detail)
