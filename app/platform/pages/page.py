"""How a template becomes an answer, in the reader's language."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from fastapi import Request, Response
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from app.platform.http.language import LANGUAGE_COOKIE, catalogue_for
from app.platform.pages.assets import Asset, assets
from app.platform.resources import folder
from app.platform.site import site
from app.platform.texts import catalogues
from engine.game import Json
from engine.registry import GAMES, house_rules

READ = ["GET", "HEAD"]
"""The methods of a page's route."""

_YEAR = 365 * 24 * 3600
_SHARED_SECTIONS = ("ui", "error")


@cache
def templates() -> Environment:
    found = Environment(
        loader=FileSystemLoader(folder("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    found.policies["json.dumps_kwargs"] = {}  # Presets and options keep their order.
    return found


@cache
def _games() -> Json:
    return {
        name: {"seatings": rules.seatings, "secrets": rules.has_secrets} | house_rules(name)
        for name, rules in GAMES.items()
    }


@dataclass(frozen=True, slots=True)
class Page:
    """A template, and what the browser must load with it."""

    template: str
    script: str = "site/plain.page.js"
    """Its path in `static/src`. It imports the page's styles."""
    texts: tuple[str, ...] = ()
    """The sections of the catalogue that the script reads, besides `ui` and `error`."""

    def __post_init__(self) -> None:
        for language in catalogues():  # Now, since another process may have served the page.
            self._files(language)

    def _files(self, language: str) -> dict[str, str]:
        return {
            "script": assets().url(f"built/{self.script}"),
            "styles": assets().url(f"built/{self.script.removesuffix('.js')}.css"),
            "texts": assets().texts(language, (*_SHARED_SECTIONS, *self.texts)),
        }

    def render(
        self,
        request: Request,
        *,
        game: str | None = None,
        data: Json | None = None,
        status: int = 200,
        **context: Any,
    ) -> Response:
        """The page. `data` reaches its script, and `game` has that board's styles fetched early."""
        catalogue = catalogue_for(request)
        origin = site(request).base_url(request).rstrip("/")
        languages = {tag: each.say("ui.language_name") for tag, each in catalogues().items()}
        games = _games()
        shared = {
            "static": f"/static/{assets().fingerprint}",
            "sections": [*_SHARED_SECTIONS, *self.texts],
            "languages": languages,
            "games": games,
        }
        html = (
            templates()
            .get_template(self.template)
            .render(
                page=self,
                t=catalogue.say,
                asset=assets().url,
                scripts=assets().scripts,
                files=self._files(catalogue.language),
                language=catalogue.language,
                languages=languages,
                origin=origin,
                path=request.url.path,
                game=game,
                games=games,
                data=shared | (data or {}),
                **context,
            )
        )
        response = Asset.text("text/html", html.encode()).respond(request, "no-cache", status)
        response.headers["Vary"] += ", Accept-Language, Cookie"
        response.headers["Content-Language"] = catalogue.language
        if request.query_params.get("lang") == catalogue.language:
            response.set_cookie(
                LANGUAGE_COOKIE,
                catalogue.language,
                max_age=_YEAR,
                httponly=True,
                samesite="lax",
                secure=origin.startswith("https:"),
            )
        return response
