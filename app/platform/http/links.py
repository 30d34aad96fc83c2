"""A link to a page, with its QR code."""

import asyncio
from urllib.parse import urlsplit

import segno
from fastapi import Request

from app.platform.http import network
from app.platform.site import site
from engine.game import Json


def _with_qr(url: str) -> Json:
    code = segno.make(url, error="m", micro=False)
    return {"url": url, "qr": code.svg_data_uri(omitsize=True, light="#fff")}


async def links_to(request: Request, path: str) -> Json:
    """If the link opens on this computer alone, it says so, and adds one for the home network."""
    url = site(request).base_url(request) + path
    links = await asyncio.to_thread(_with_qr, url)
    if network.is_loopback(urlsplit(url).hostname or ""):
        links["loopback"] = True
        local = request.client is not None and network.is_loopback(request.client.host)
        if local and (address := network.home_address(site(request).settings.listening_on)):
            url = f"{network.url_of(address, request.scope['server'][1])}{path}"
            links["network"] = await asyncio.to_thread(_with_qr, url)
    return links
