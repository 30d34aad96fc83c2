"""How sending can fail."""


class TryLaterError(Exception):
    def __init__(self, reason: str, after: int = 0) -> None:
        super().__init__(reason)
        self.after = after
        """The least wait that the service asked for, in milliseconds."""


class RejectedError(Exception):
    """This message will never be taken."""


class GoneError(Exception):
    """The subscription has ended."""
