"""JSON Merge Patches (RFC 7396) between views."""

from typing import Any

from engine.game import Json


def diff(old: Json, new: Json) -> Json:
    """The patch that turns `old` into `new`. Neither may hold a null."""
    patch: Json = {}
    added = 0
    for key, value in new.items():
        before = old.get(key)
        if before is value or before == value:
            continue
        if before is None:
            added += 1
        patch[key] = diff(before, value) if type(before) is type(value) is dict else value
    if len(old) + added > len(new):
        patch.update(dict.fromkeys(old.keys() - new.keys()))
    return patch


def merge(target: Any, patch: Any) -> Any:
    """Apply a patch, as a client does."""
    if not isinstance(patch, dict):
        return patch
    old = target if isinstance(target, dict) else {}
    merged = old | {key: merge(old.get(key), value) for key, value in patch.items()}
    return {key: value for key, value in merged.items() if value is not None}
