"""Describing msgspec shapes to FastAPI, which knows only pydantic's."""

from typing import Any

import msgspec
from fastapi import FastAPI

from halfboard_gateway.http.errors import ErrorBody

_components: dict[str, Any] = {}


def described(answer: object, *, body: object = None, status: int = 200) -> dict[str, Any]:
    """Return the arguments that tell a route's decorator what it takes and gives."""
    refused = {"description": "A refusal", "content": _json(ErrorBody)}
    return {
        "status_code": status,
        "responses": {status: {"content": _json(answer)} if answer else {}, "default": refused},
        "openapi_extra": {"requestBody": {"content": _json(body)}} if body else None,
    }


def add_components(app: FastAPI) -> None:
    generate = app.openapi

    def with_components() -> dict[str, Any]:
        document = generate()
        document.setdefault("components", {}).setdefault("schemas", {}).update(_components)
        return document

    app.openapi = with_components  # type: ignore[method-assign]


def _json(shape: object) -> dict[str, Any]:
    (schema,), components = msgspec.json.schema_components(
        [shape], ref_template="#/components/schemas/{name}"
    )
    _components.update(components)
    return {"application/json": {"schema": schema}}
