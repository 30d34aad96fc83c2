"""The page shown in place of one that can't be had."""

from fastapi import Request, Response

from app.platform.http.limits import RateLimitedError
from app.platform.pages.page import Page
from app.platform.refusal import RefusalError

_PAGE = Page("trouble.html", "site/error.page.js")


def not_found(request: Request) -> Response:
    return _PAGE.render(request, status=404, trouble="not_found")


def refused(request: Request, refusal: RefusalError) -> Response:
    """The page for a room that can't be opened."""
    if refusal.code.startswith("no_such_"):
        return _PAGE.render(request, status=404, trouble=refusal.code)
    if refusal.code in ("blocked", "removed", "room_closed"):
        return _PAGE.render(request, status=403, trouble=refusal.code)
    if isinstance(refusal, RateLimitedError):
        response = _PAGE.render(request, status=429, trouble=refusal.code)
        response.headers["Retry-After"] = str(refusal.retry_after)
        return response
    if refusal.code == "unavailable":
        response = _PAGE.render(request, status=503, trouble="unavailable")
        response.headers["Retry-After"] = "5"
        return response
    return not_found(request)
