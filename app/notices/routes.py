"""Subscribing to pushes and mails."""

from fastapi import APIRouter, Request, Response
from msgspec import Struct

from app.notices import responses
from app.notices.courier import Courier
from app.notices.values import Subscription
from app.people.cookies import browser_of, profile_of, set_cookie, unknown, with_cookie
from app.people.devices import label_of
from app.people.service import People
from app.platform.http import bodies
from app.platform.http.answers import Nothing
from app.platform.http.language import catalogue_for
from app.platform.http.limits import address_of
from app.platform.http.openapi import returns
from app.platform.http.problems import answer
from app.platform.site import count, site

router = APIRouter(prefix="/api", tags=["notices"])


class Keys(Struct):
    p256dh: str = ""
    auth: str = ""


class PushSubscription(Struct):
    endpoint: str = ""
    keys: Keys | None = None


class Addressed(Struct):
    address: str


class MailChoice(Struct):
    turns: bool


@router.get("/push")
@returns(responses.PushKey)
async def push_key(request: Request) -> Response:
    """The VAPID public key, in base64url."""
    return answer({"key": await site(request)[Courier].pusher.public_key()})


@router.post("/me/push", status_code=201, openapi_extra=bodies.documented(PushSubscription))
@returns(Nothing)
async def subscribe(request: Request) -> Response:
    """Send pushes to this browser, in the language of this request."""
    count(request)
    body, here = await bodies.read(request, PushSubscription), site(request)
    browser, keys = browser_of(request), body.keys or Keys()
    language, origin = catalogue_for(request).language, here.base_url(request)
    subscription = Subscription(
        body.endpoint, browser or "", keys.p256dh, keys.auth, language, origin
    )
    here[Courier].pusher.check(subscription)
    if browser is None:
        raise unknown()
    await here[Courier].outbox.subscribe(subscription, label_of(request), here.clock.wall())
    return answer({}, 201)


@router.delete("/me/push", status_code=204)
async def unsubscribe(request: Request) -> Response:
    """Send this browser no more pushes."""
    count(request)
    await site(request)[Courier].outbox.unsubscribe(browser_of(request) or "")
    return Response(status_code=204)


@router.post("/me/email", status_code=202, openapi_extra=bodies.documented(Addressed))
@returns(Nothing)
async def give_address(request: Request) -> Response:
    """Ask for a mail that confirms an address. The answer says nothing of anyone else."""
    profile, here = await profile_of(request), site(request)
    body = await bodies.read(request, Addressed)
    here.limits.mails.spend(address_of(request))
    language, origin = catalogue_for(request).language, here.base_url(request)
    mailer, network = here[Courier].mailer, address_of(request)
    taken = await mailer.ask_to_confirm(profile, body.address, language, origin, network)
    return answer({} if taken else {"enough": True}, 202)


@router.patch("/me/email", status_code=204, openapi_extra=bodies.documented(MailChoice))
async def choose_mails(request: Request) -> Response:
    """Turn the mails about games on or off."""
    profile, body = await profile_of(request), await bodies.read(request, MailChoice)
    await site(request)[Courier].mailer.store.set_turns(profile, body.turns)
    return Response(status_code=204)


@router.delete("/me/email", status_code=204)
async def remove_address(request: Request) -> Response:
    """Forget this profile's address."""
    await site(request)[Courier].mailer.store.remove(await profile_of(request))
    return Response(status_code=204)


@router.post("/mail/confirm", openapi_extra=bodies.documented(bodies.Adopting))
@returns(responses.Confirmed)
async def confirm(request: Request) -> Response:
    """Confirm an address from any browser. If it is a profile's already, sign in to that one."""
    count(request)
    body, (asker, cookie) = (
        await bodies.read(request, bodies.Adopting),
        with_cookie(request),
    )
    await site(request)[Courier].mailer.prove(body.token, asker.browser or "")
    if not await site(request)[People].sign_in(body.token, asker, confirming=True):
        return answer({})
    return set_cookie(request, answer({"signed_in": True}), cookie)


@router.post("/mail/signin", status_code=202, openapi_extra=bodies.documented(Addressed))
@returns(Nothing)
async def sign_in(request: Request) -> Response:
    """Ask for a link to the profile of an address. The answer doesn't say whether it has one."""
    body = await bodies.read(request, Addressed)
    site(request).limits.mails.spend(address_of(request))
    await site(request)[Courier].mailer.ask_to_sign_in(body.address)
    return answer({}, 202)
