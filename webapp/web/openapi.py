"""The API's OpenAPI description, made from its routes and from the types that they use."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Any

import msgspec

from webapp.presenters.api import Error, Table
from webapp.presenters.titles import Registry
from webapp.web.api_calls import ERROR_CODES, PREFIX

_ALWAYS, _AT_A_TABLE = (401, 429, 503), (403, 404, 409)
_TABLE_ID = {
    "name": "table_id",
    "in": "path",
    "required": True,
    "schema": {"type": "string", "pattern": "^[0-9A-Za-z]{1,64}$"},
}


@dataclass(frozen=True)
class Operation:
    """One route of the API."""

    method: str
    path: str
    name: str
    summary: str
    takes: type | None
    gives: Any
    refusals: Sequence[int]
    is_conditional: bool


def describe(operations: Sequence[Operation], titles: Registry) -> dict[str, object]:
    views = [title.for_programs.view_type for title in titles.values() if title.for_programs]
    generic: Any = Table
    table = generic[reduce(or_, views)]
    types = [
        Error,
        *(one.takes for one in operations if one.takes),
        *(one.gives for one in operations),
    ]
    found, components = msgspec.json.schema_components(
        [table if one is Table else one for one in types],
        ref_template="#/components/schemas/{name}",
    )
    content = {
        one: {"application/json": {"schema": schema}}
        for one, schema in zip(types, found, strict=True)
    }
    paths: dict[str, dict[str, object]] = {}
    for one in operations:
        paths.setdefault(PREFIX + one.path, {})[one.method.lower()] = _operation(one, content)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Fusefuda", "version": "1"},
        "paths": paths,
        "security": [{"token": []}],
        "components": {
            "schemas": components,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(one: Operation, content: dict[Any, Any]) -> dict[str, object]:
    responses: dict[str, object] = {"200": {"description": "done", "content": content[one.gives]}}
    is_at_a_table = "{table_id}" in one.path
    parameters = [_TABLE_ID] if is_at_a_table else []
    if one.is_conditional:
        responses["304"] = {"description": "unchanged since that ETag"}
        parameters.append({"name": "If-None-Match", "in": "header", "schema": {"type": "string"}})
    for status in sorted((*one.refusals, *_ALWAYS, *(_AT_A_TABLE if is_at_a_table else ()))):
        responses[str(status)] = {"description": ERROR_CODES[status], "content": content[Error]}
    body = {"requestBody": {"required": True, "content": content[one.takes]}} if one.takes else {}
    named = {"operationId": one.name, "summary": one.summary}
    return {**named, "parameters": parameters, **body, "responses": responses}
