"""The page shown in place of one that can't be had."""

from fastapi import Request, Response

from app.refusal import RefusalError
from app.web.pages.page import Page

_PAGE = Page("trouble.html")


def not_found(request: Request) -> Response:
    return _PAGE.render(request, status=404, trouble="not_found")


def refused(request: Request, refusal: RefusalError) -> Response:
    """The page for a room that can't be opened."""
    if refusal.code == "no_such_room":
        return _PAGE.render(request, status=404, trouble="no_such_room")
    if refusal.code in ("unavailable", "rate_limited"):
        response = _PAGE.render(request, status=503, trouble="unavailable")
        response.headers["Retry-After"] = "5"
        return response
    return not_found(request)
