"""The address that unsubscribes (RFC 8058). A GET only asks, since scanners open links."""

from fastapi import APIRouter, Request, Response

from app.notices.courier import Courier
from app.platform import credentials
from app.platform.http.limits import address_of
from app.platform.pages.error_pages import not_found
from app.platform.pages.page import READ, Page
from app.platform.site import site

router = APIRouter()
_PAGE = Page("unsubscribe.html")


@router.api_route("/mail/stop/{token}", methods=[*READ, "POST"])
async def stop(request: Request, token: str) -> Response:
    site(request).limits.requests.spend(address_of(request))
    done, mailboxes = request.method == "POST", site(request)[Courier].mailer.store
    if not credentials.TOKEN.fullmatch(token) or (done and not await mailboxes.stop(token)):
        return not_found(request)
    return _PAGE.render(request, done=done)
