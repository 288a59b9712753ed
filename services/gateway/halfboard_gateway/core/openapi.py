"""Describing msgspec shapes to FastAPI, which knows only pydantic's."""

from typing import Any

import msgspec
from fastapi import FastAPI

from halfboard.http.errors import ErrorBody

_components: dict[str, Any] = {}


def documented(
    json_response: object, *, body: object = None, status: int = 200, accepted: object = None
) -> dict[str, Any]:
    """Return the arguments that tell a route's decorator what it takes and gives."""
    responses = {
        status: {"content": _content(json_response)} if json_response else {},
        "default": {"description": "A refusal", "content": _content(ErrorBody)},
    }
    if accepted:
        responses[202] = {"description": "Not ready yet", "content": _content(accepted)}
    return {
        "status_code": status,
        "responses": responses,
        "openapi_extra": {"requestBody": {"content": _content(body)}} if body else None,
    }


def add_components(app: FastAPI) -> None:
    generate = app.openapi

    def with_components() -> dict[str, Any]:
        document = generate()
        document.setdefault("components", {}).setdefault("schemas", {}).update(_components)
        return document

    app.openapi = with_components  # type: ignore[method-assign]


def _content(shape: object) -> dict[str, Any]:
    if shape is bytes:
        return {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
    (schema,), components = msgspec.json.schema_components(
        [shape], ref_template="#/components/schemas/{name}"
    )
    _components.update(components)
    return {"application/json": {"schema": schema}}
