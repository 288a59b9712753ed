"""List what is public, one item a line: `python surface.py CHECKOUT SERVER_URL`.

It describes the Halfboard that the running Python has installed. When a module that it imports
moves, change the import here. The lines themselves must keep their form, because they are compared
with those recorded from earlier releases.
"""

import inspect
import re
import subprocess
import sys
from enum import EnumType
from pathlib import Path
from typing import get_args, get_type_hints

import httpx
import msgspec
import typer

from halfboard import client
from halfboard.environment import halfboard_v0
from halfboard.protocol.frames import ErrorFrame, Frame, Pong
from halfboard.protocol.messages import read_message
from halfboard.refusal import Code
from halfboard.runtime.settings import Settings
from halfboard_board.screen.app import create_app
from halfboard_cli.main import app


def public_surface(checkout, server_url):
    gateway = httpx.get(f"{server_url}/openapi.json", trust_env=False).json()
    return {
        *routes("gateway", gateway),
        *routes("board", create_app(None, set()).openapi()),
        *socket_messages(),
        *(f"refusal {code}" for code in get_args(Code)),
        *commands("command halfboard", typer.main.get_command(app)),
        *(f"setting HALFBOARD_{name.upper()}" for name in Settings.model_fields),
        *settings_read_directly(checkout),
        *python_names(checkout),
        *web_exports(checkout),
    }


def routes(server, openapi):
    for path, methods in openapi["paths"].items():
        for method, operation in methods.items():
            # A client never sees what a path's parameters are called.
            route = f"{server} {method.upper()} {re.sub(r'{[^}]*}', '{}', path)}"
            yield route
            for parameter in operation.get("parameters", ()):
                name = "path" if parameter["in"] == "path" else f"?{parameter['name']}"
                if name != "path":
                    yield f"{route} {name}"
                yield from fields(f"{route} {name}", parameter["schema"], openapi)
            bodies = {"body": operation.get("requestBody", {}), **operation["responses"]}
            bodies.pop("422", None)  # FastAPI's own, which is never sent
            for name, body in bodies.items():
                for content in body.get("content", {}).values():
                    if name != "default":
                        yield from fields(f"{route} {name} ", content["schema"], openapi)


def fields(prefix, schema, document):
    """Yield the path of each field of a JSON schema, and each value of an enumeration."""
    if reference := schema.get("$ref"):
        schema = document
        for key in reference.split("/")[1:]:
            schema = schema[key]
    for value in schema.get("enum", ()):
        yield f"{prefix} = {value}"
    for name, inner in schema.get("properties", {}).items():
        yield f"{prefix}.{name}"
        yield from fields(f"{prefix}.{name}", inner, document)
    for inner in (
        *schema.get("anyOf", ()),
        schema.get("items"),
        schema.get("additionalProperties"),
    ):
        if isinstance(inner, dict):
            yield from fields(prefix, inner, document)


def socket_messages():
    sent = get_args(get_type_hints(read_message)["return"])
    for sender, shapes in (("client", sent), ("server", (Frame, ErrorFrame, Pong))):
        for shape in shapes:
            schema = msgspec.json.schema(shape)
            for kind in schema["$defs"][shape.__name__]["properties"]["type"]["enum"]:
                lines = fields(f"socket {sender} {kind} ", schema, schema)
                yield from (line for line in lines if " .type = " not in line)


def commands(prefix, command):
    yield prefix
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    for parameter in command.params:
        is_argument = parameter in arguments
        names = [f"argument {arguments.index(parameter) + 1}"] if is_argument else parameter.opts
        for name in (*names, *parameter.secondary_opts):
            yield f"{prefix} {name}"
            for choice in choices(get_type_hints(command.callback).get(parameter.name)):
                yield f"{prefix} {name} = {choice}"
        if parameter.envvar:
            yield f"setting {parameter.envvar}"
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from commands(f"{prefix} {name}", subcommand)


def choices(annotation):
    """The values of an enumeration or a `Literal`."""
    if isinstance(annotation, EnumType):
        return [member.value for member in annotation]
    if isinstance(annotation, str):
        return [annotation]
    return [value for inner in get_args(annotation) for value in choices(inner)]


def settings_read_directly(checkout):
    """Those that are not fields of `Settings`: read from `os.environ`, or by Compose."""
    for path in (*checkout.glob("shared/**/*.py"), *checkout.glob("cli/**/*.py")):
        for name in re.findall(r'"(HALFBOARD_[A-Z_]+)"', path.read_text()):
            yield f"setting {name}"
    for path in (checkout / "docker-compose.yml", *checkout.glob("deploy/*.yml")):
        for name in re.findall(r"\$\{(HALFBOARD_[A-Z_]+)", path.read_text()):
            yield f"setting {name}"


def python_names(checkout):
    manual = (checkout / "docs/bots.md").read_text()
    for module, names in re.findall(r"^from (halfboard\S*) import (.*)", manual, re.MULTILINE):
        yield from (f"python {module}.{name}" for name in names.split(", "))
    for module, name in ((it, name) for it in (client, halfboard_v0) for name in it.__all__):
        prefix, value = f"python {module.__name__}.{name}", getattr(module, name)
        yield prefix
        if inspect.isfunction(value):
            yield from signature(prefix, value)
        elif not inspect.isclass(value):
            continue
        elif issubclass(value, msgspec.Struct):
            yield from attributes(prefix, msgspec.inspect.type_info(value))
        else:
            yield from members(prefix, value)


def members(prefix, cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("halfboard")]
    assigned = re.findall(r"self\.([a-z]\w*)(?:: \w+)? = ", "".join(map(inspect.getsource, ours)))
    yield from (f"{prefix}.{name}" for name in assigned)
    for name, method in inspect.getmembers(cls, inspect.isfunction):
        if name.endswith("__") or not name.startswith("_"):
            yield from signature(f"{prefix}.{name}", method)


def signature(prefix, function):
    """One line for what a call needs and one for each option, so that options can be added."""
    required = []
    for position, each in enumerate(inspect.signature(function).parameters.values()):
        if each.default is each.empty:
            required.append("*" if each.kind is each.VAR_POSITIONAL else each.name)
        else:
            passed = "by keyword" if each.kind is each.KEYWORD_ONLY else f"at {position}"
            yield f"{prefix} takes {each.name}={each.default!r} {passed}"
    suffix = " async" if inspect.iscoroutinefunction(function) else ""
    yield f"{prefix}({', '.join(required)}){suffix}"


def attributes(prefix, shape):
    for field in getattr(shape, "fields", ()):
        yield f"{prefix}.{field.name}"
        yield from attributes(f"{prefix}.{field.name}", field.type)
    inside = [getattr(shape, name, None) for name in ("item_type", "value_type")]
    for inner in filter(None, (*getattr(shape, "types", ()), *inside)):
        yield from attributes(prefix, inner)


def web_exports(checkout):
    lister = Path(__file__).with_name("web_exports.cjs")
    return subprocess.check_output(["node", lister, checkout / "web"], text=True).splitlines()


if __name__ == "__main__":
    lines = sorted(public_surface(Path(sys.argv[1]), sys.argv[2]))
    sys.stdout.writelines(f"{line}\n" for line in lines)
