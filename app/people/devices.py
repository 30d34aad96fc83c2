"""A few words by which a person knows one of their browsers from another."""

from starlette.requests import HTTPConnection

# The first that matches counts, since each browser also claims to be those after it.
_BROWSERS = {
    "Edg": "Edge",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "CriOS": "Chrome",
    "Chrome": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "Windows": "Windows",
    "CrOS": "ChromeOS",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


def label_of(connection: HTTPConnection) -> str:
    """Such as "Firefox · Android". Nothing else of the User-Agent header is kept."""
    agent = connection.headers.get("user-agent", "")
    found = [
        next((name for sign, name in names.items() if sign in agent), None)
        for names in (_BROWSERS, _SYSTEMS)
    ]
    return " · ".join(filter(None, found))
