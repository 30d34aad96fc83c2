"""The address of a short code."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from app.refusal import RefusalError
from app.web import codes
from app.web.pages.page import READ
from app.web.pages.trouble import refused

router = APIRouter()


@router.api_route("/j/{code}", methods=READ)
@router.api_route("/J/{code}", methods=READ)
async def follow(request: Request, code: str) -> Response:
    try:
        return RedirectResponse(
            await codes.path_of(request, code), 302, {"Cache-Control": "no-store"}
        )
    except RefusalError as refusal:
        return refused(request, refusal)
