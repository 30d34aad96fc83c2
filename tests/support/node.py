"""The client's modules, run on what the server makes."""

import json
import os
import subprocess

from tests.support.servers import ROOT


def _run(command, text, **variables):
    done = subprocess.run(
        command, input=text, cwd=ROOT, env=os.environ | variables, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def call(module, function, argument, **variables):
    """Run a function of a module's exports and of `argument`, in Node. See tests/client/page.js."""
    script = f"""const module = await import("#{module}");
        console.log(JSON.stringify(await ({function})(module, {json.dumps(argument)})));"""
    command = ["node", "--import", "./tests/client/page.js", "--input-type=module"]
    return json.loads(_run(command, script, **variables))


def exposing(*modules):
    """A script that puts these modules' exports in a page's `window.exposed`."""
    script = "".join(f'Object.assign(window.exposed ??= {{}}, require("#{m}"));' for m in modules)
    return _run(["node_modules/.bin/esbuild", "--bundle", "--log-level=error"], script)
