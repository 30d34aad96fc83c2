"""The OpenAPI file: FastAPI's own, with the answers, refusals and credentials that it can't see."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import msgspec
from fastapi import APIRouter, FastAPI
from fastapi.openapi.utils import get_openapi

from app.platform.http.answers import Problem
from engine.game import Json

_SECURITY = {
    "token": {"type": "http", "scheme": "bearer"},
    "cookie": {"type": "apiKey", "in": "cookie", "name": "tablee"},
}


F = TypeVar("F", bound=Callable[..., Any])


def returns(kind: type, accepted: type | None = None) -> Callable[[F], F]:
    """Name the shape of a route's JSON answer, and of the one that it may give with a 202."""

    def noted(route: F) -> F:
        vars(route)["returns"] = (kind, accepted or kind)
        return route

    return noted


def _describe(app: FastAPI, routers: Iterable[APIRouter]) -> Json:
    routes: list[Any] = [route for router in routers for route in router.routes]
    shapes = {
        (route.path, method.lower()): route.endpoint.returns
        for route in routes
        if hasattr(route.endpoint, "returns")
        for method in route.methods
    }
    spec = get_openapi(title=app.title, version=app.version, routes=app.routes)
    # Two modules have a class named View, which msgspec tells apart by their full names.
    kinds = [Problem, *dict.fromkeys(kind for pair in shapes.values() for kind in pair)]
    references, schemas = msgspec.json.schema_components(
        kinds, ref_template="#/components/schemas/{name}"
    )
    known = dict(zip(kinds, references, strict=True))
    refusal = {
        "description": "A refusal",
        "content": {"application/problem+json": {"schema": known[Problem]}},
    }
    for path, methods in spec["paths"].items():
        for method, operation in methods.items():
            answers = {s: each for s, each in operation["responses"].items() if s.startswith("2")}
            for status, each in answers.items():
                if pair := shapes.get((path, method)):
                    each["content"] = {"application/json": {"schema": known[pair[status == "202"]]}}
            operation["responses"] = answers | {"4XX": refusal, "503": refusal}
    spec["components"] = {"schemas": schemas, "securitySchemes": _SECURITY}
    return spec | {"security": [{}, {"token": []}, {"cookie": []}]}


def install(app: FastAPI, routers: Iterable[APIRouter]) -> None:
    def described() -> Json:
        app.openapi_schema = app.openapi_schema or _describe(app, routers)
        return app.openapi_schema

    app.openapi = described  # type: ignore[method-assign]
