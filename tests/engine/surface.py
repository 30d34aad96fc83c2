"""Every public name of the engine, with its parameters.

Run as a script from a release's tree, it prints that release's list.
"""

import ast
import inspect
import json
import pkgutil
from importlib import import_module

import engine

_MARKS = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}


def parameters(value):
    """Their names, with `=` after those that have a default; None for a constant."""
    if not callable(value) or type(value).__module__ in (
        "typing",
        "types",
        "operator",
        "collections.abc",
    ):
        return None
    try:
        found = inspect.signature(value).parameters.values()
    except ValueError:
        return None
    return [_MARKS.get(p.kind, "") + p.name + "=" * (p.default is not p.empty) for p in found]


def _defined(module):
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                yield from (each.id for each in ast.walk(target) if isinstance(each, ast.Name))


def surface():
    """By `module:name`, and `module:Class.member`."""
    found = {}
    for info in pkgutil.walk_packages(engine.__path__, "engine."):
        module = import_module(info.name)
        for name in [*_defined(module), *getattr(module, "__all__", ())]:
            if not name.startswith("_"):
                value = getattr(module, name)
                found[f"{info.name}:{name}"] = parameters(value)
                own = inspect.isclass(value) and value.__module__ == info.name
                for member in vars(value) if own else ():
                    if not member.startswith("_"):
                        found[f"{info.name}:{name}.{member}"] = parameters(getattr(value, member))
    return found


if __name__ == "__main__":
    print("{\n" + ",\n".join(f'"{k}": {json.dumps(v)}' for k, v in surface().items()) + "\n}")
