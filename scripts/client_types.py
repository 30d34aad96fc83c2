"""Print the JSON Schema of all that the server and a browser say to each other.

`npm run types` turns it into `static/src/wire.d.ts`, which is not committed.
"""

import json
import operator
from functools import reduce
from typing import Any

import msgspec

from app.features import FEATURES
from app.platform.http.answers import Problem
from app.rooms.model.commands import Sent
from app.rooms.views import wire


def _name(key: str) -> str:
    """msgspec gives namesakes their full paths. Here they are told apart by one word."""
    *path, name = key.split(".")
    if "commands" in path:
        return f"{name}Command"
    return name if not path or path[1] == "rooms" else path[1].title() + name


def _tidy(schema: Any) -> Any:
    """A field that is None is left out, never null; and a class has no other field."""
    if isinstance(schema, list):
        return [_tidy(each) for each in schema if each != {"type": "null"}]
    if not isinstance(schema, dict):
        return schema
    tidy = {key: _tidy(value) for key, value in schema.items() if key != "default"}
    if "$ref" in tidy:
        tidy["$ref"] = f"#/$defs/{_name(tidy['$ref'])}"
    if "prefixItems" in tidy:  # json-schema-to-typescript reads tuples in the older spelling.
        tidy["items"] = tidy.pop("prefixItems")
    if tidy.get("items") == {"type": "object", "additionalProperties": True}:
        del tidy["items"]  # A list of plain JSON, whose shape its reader knows.
    if tidy.get("type") == "object":
        tidy.setdefault("additionalProperties", "properties" not in tidy)
    return tidy


def schema() -> dict[str, Any]:
    unions = {
        "Command": Sent,
        "ServerFrame": reduce(operator.or_, wire.Frame.__subclasses__()),
    }
    routers = [router for feature in FEATURES for router in feature.routes]
    routes: list[Any] = [route for router in routers for route in router.routes]
    answers = [kind for route in routes for kind in getattr(route.endpoint, "returns", ())]
    kinds = [*unions.values(), Problem, *answers]
    roots, classes = msgspec.json.schema_components(kinds, ref_template="{name}")
    named = {_name(key): each for key, each in classes.items()}
    assert len(named) == len(classes), "Two classes would have one name."
    named |= {name: {"anyOf": root["anyOf"]} for name, root in zip(unions, roots, strict=False)}
    return {
        "title": "Everything",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in named],
        "$defs": {name: _tidy(each) | {"title": name} for name, each in named.items()},
    }


if __name__ == "__main__":
    print(json.dumps(schema()))
