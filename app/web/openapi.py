"""The OpenAPI file: FastAPI's own, with the answers, refusals and credentials that it can't see."""

import msgspec
from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi

from app.web.answers import ANSWERS, Problem
from engine.game import Json

_SECURITY = {
    "token": {"type": "http", "scheme": "bearer"},
    "cookie": {"type": "apiKey", "in": "cookie", "name": "tablee"},
}


def _describe(app: FastAPI) -> Json:
    spec = get_openapi(title=app.title, version=app.version, routes=app.routes)
    # Two modules have a class named View, which msgspec tells apart by their full names.
    kinds = [Problem, *dict.fromkeys(ANSWERS.values())]
    references, schemas = msgspec.json.schema_components(
        kinds, ref_template="#/components/schemas/{name}"
    )
    known = dict(zip(kinds, references, strict=True))
    refusal = {
        "description": "A refusal",
        "content": {"application/problem+json": {"schema": known[Problem]}},
    }
    for path, methods in spec["paths"].items():
        short = path.removeprefix("/api/")
        for method, operation in methods.items():
            answers = {s: each for s, each in operation["responses"].items() if s.startswith("2")}
            for status, each in answers.items():
                names = (f"{status} {short}", f"{method} {short}", short)
                kind = next((ANSWERS[name] for name in names if name in ANSWERS), None)
                if kind and status != "204":
                    each["content"] = {"application/json": {"schema": known[kind]}}
            operation["responses"] = answers | {"4XX": refusal, "503": refusal}
    spec["components"] = {"schemas": schemas, "securitySchemes": _SECURITY}
    return spec | {"security": [{}, {"token": []}, {"cookie": []}]}


def install(app: FastAPI) -> None:
    def described() -> Json:
        app.openapi_schema = app.openapi_schema or _describe(app)
        return app.openapi_schema

    app.openapi = described  # type: ignore[method-assign]
