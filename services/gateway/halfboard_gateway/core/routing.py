"""Routes that take and return msgspec types. FastAPI itself knows only pydantic's."""

import functools
import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any, TypeVar, get_args

import msgspec
from fastapi import APIRouter, Depends, FastAPI, Request, Response

from halfboard.http.bodies import json_response, no_content, read_json
from halfboard.http.errors import ErrorBody

Shape = TypeVar("Shape")

_IS_BODY = "body"
_components: dict[str, Any] = {}

if TYPE_CHECKING:
    Body = Annotated[Shape, _IS_BODY]
else:

    class Body:
        """A route's parameter of type `Body[X]` is the request's JSON. Put it after the caller."""

        def __class_getitem__(cls, shape: type) -> object:
            async def read(request: Request) -> object:
                return await read_json(request, shape)

            return Annotated[shape, _IS_BODY, Depends(read)]


class Routes(APIRouter):
    """A route's annotations say what it takes and answers. It answers None with 204.

    One that makes its own `Response` is described with `documented`.
    """

    def add_api_route(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        signature = inspect.signature(endpoint)
        if (answer := signature.return_annotation) is Response:
            return super().add_api_route(path, endpoint, **options)
        status = 204 if answer is None else options["status_code"] or 200
        types = [get_args(it.annotation) for it in signature.parameters.values()]
        body = next((it[0] for it in types if _IS_BODY in it), None)

        @functools.wraps(endpoint)
        async def respond(**arguments: Any) -> Response:
            content = await endpoint(**arguments)
            return no_content() if answer is None else json_response(content, status)

        options |= documented(answer, body=body, status=status)
        options["response_model"] = None
        return super().add_api_route(path, respond, **options)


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
