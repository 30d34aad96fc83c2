"""The credentials of a request: a token, or the browser's cookie."""

from fastapi import Request, Response
from starlette.requests import HTTPConnection

from app.people.blocks import Blocks
from app.people.devices import label_of
from app.people.service import People
from app.people.values import Asker
from app.platform import credentials
from app.platform.http.limits import address_of
from app.platform.refusal import RefusalError, require
from app.platform.site import count, is_secure, site

COOKIE = "tablee"
_LIFETIME = 400 * 24 * 3600  # The most that browsers allow.


def cookie_of(connection: HTTPConnection) -> str | None:
    cookie = connection.cookies.get(COOKIE, "")
    return cookie if credentials.TOKEN.fullmatch(cookie) else None


def browser_of(connection: HTTPConnection) -> str | None:
    """The key of the cookie."""
    cookie = cookie_of(connection)
    return cookie and credentials.cookie_key(cookie)


def bearer_of(connection: HTTPConnection) -> str | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def asker_of(connection: HTTPConnection) -> Asker:
    token = bearer_of(connection)
    key = None if token is None else credentials.token_key(token)
    return Asker(key, browser_of(connection), label_of(connection))


def with_cookie(request: Request) -> tuple[Asker, str]:
    """The browser, with its cookie. That is a new one if it has none, for `set_cookie`."""
    cookie = cookie_of(request) or request.scope.setdefault("new_cookie", credentials.new_token())
    return Asker(None, credentials.cookie_key(cookie), label_of(request)), cookie


def set_cookie(request: Request, response: Response, cookie: str) -> Response:
    response.set_cookie(
        COOKIE, cookie, _LIFETIME, httponly=True, samesite="lax", secure=is_secure(request)
    )
    return response


def unknown() -> RefusalError:
    return RefusalError("bad_token", "This credential opens nothing here. It may be revoked.")


def require_unblocked(connection: HTTPConnection, *keys: str | None) -> None:
    token, browser, _ = asker_of(connection)
    blocked = site(connection)[Blocks].any_of(address_of(connection), token, browser, *keys)
    require(not blocked, "blocked", "Whoever runs this server has blocked you for a while.")


async def profile_if_any(request: Request) -> str | None:
    count(request)
    return await site(request)[People].of_browser(browser_of(request), label_of(request))


async def profile_of(request: Request) -> str:
    profile = await profile_if_any(request)
    if profile is None:
        raise unknown()
    return profile


def require_may_change(connection: HTTPConnection) -> None:
    """Someone who is blocked can still erase their data."""
    if connection.scope["path"] != "/api/me" and not connection.scope["path"].startswith("/admin"):
        require_unblocked(connection)
