"""The language of a request."""

from fastapi import Request

from app.platform.texts import Catalogue, catalogues, negotiate

LANGUAGE_COOKIE = "tablee_language"


def catalogue_for(request: Request) -> Catalogue:
    """By `?lang=`, else by the reader's last choice, else by the browser's wishes."""
    known = catalogues()
    for choice in (request.query_params.get("lang"), request.cookies.get(LANGUAGE_COOKIE)):
        if choice in known:
            return known[choice]
    return known[negotiate(request.headers.get("accept-language", ""))]
