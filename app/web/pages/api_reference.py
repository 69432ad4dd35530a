"""/docs: the OpenAPI document as a page with a form for each route. It needs no internet."""

import json
import re
from dataclasses import dataclass

from starlette.requests import Request
from starlette.responses import Response

from ...explain.language import message
from ...exports.payloads import Json
from ..page import PlainPage
from ..routing import open_page, reply


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    required: bool
    kind: str
    about: str
    example: str
    repeats: bool = False


@dataclass(frozen=True, slots=True)
class Operation:
    method: str
    path: str
    summary: str
    parameters: list[Parameter]
    example_body: str
    multipart: bool
    replies: list[tuple[str, str, list[str]]]
    """Each status, with its description and the names of its types."""


def _parameter(name: str, schema: Json, required: bool, example: object = "") -> Parameter:
    inner = schema.get("anyOf", [schema])[0]
    if repeats := "items" in inner:
        inner = inner["items"].get("anyOf", [inner["items"]])[0]
    kind = " | ".join(inner.get("enum", [])) or inner.get("format") or inner.get("type", "object")
    if "maximum" in inner:
        kind += f" {inner['minimum']:g}…{inner['maximum']:g}"
    if schema.get("default") not in (None, "", []):
        kind += f", default {str(schema['default']).lower()}"
    return Parameter(name, required, kind, schema.get("description", ""), str(example), repeats)


def _references(schema: object) -> list[str]:
    return re.findall(r"#/components/schemas/(\w+)", json.dumps(schema))


def _type_of(schema: Json) -> str:
    if "anyOf" in schema:
        return " | ".join(map(_type_of, schema["anyOf"]))
    if "items" in schema:
        return f"[{_type_of(schema['items'])}]"
    if isinstance(values := schema.get("additionalProperties"), dict):
        return f"{{name: {_type_of(values)}}}"
    return str(" | ".join(schema.get("enum", [])) or schema.get("type") or _references(schema)[0])


def _reply_types(names: list[str], schemas: Json) -> dict[str, list[Parameter]]:
    """These, and every type that they are made of."""
    found: dict[str, list[Parameter]] = {}
    waiting = [*names]
    while waiting:
        if (name := waiting.pop(0)) not in found:
            schema = schemas[name]
            found[name] = [
                Parameter(
                    key,
                    key in schema.get("required", []),
                    _type_of(x),
                    x.get("description", ""),
                    "",
                )
                for key, x in schema["properties"].items()
            ]
            waiting += _references(schema)
    return found


def _operation(path: str, method: str, about: Json, schemas: Json) -> Operation:
    content: Json = about.get("requestBody", {}).get("content", {})
    body: Json = next((media["schema"] for media in content.values()), {})
    body = schemas.get(body.get("$ref", "").rpartition("/")[2], body)
    examples = {k: v for x in schemas.values() for k, v in x.get("examples", [{}])[0].items()}
    parameters = [
        _parameter(p["name"], {**p, **p["schema"]}, p["required"], examples.get(p["name"], ""))
        for p in about.get("parameters", [])
    ]
    parameters += [
        _parameter(name, schema, name in body.get("required", []))
        for name, schema in body.get("properties", {}).items()
    ]
    example = json.dumps(body["examples"][0]) if "examples" in body else ""
    replies = [
        (status, x["description"], _references(x)) for status, x in about["responses"].items()
    ]
    multipart = "multipart/form-data" in content
    return Operation(
        method.upper(), path, about["summary"], parameters, example, multipart, replies
    )


class ApiReference(PlainPage):
    path, template, name = "/docs", "reference", message("API reference")

    def build(self) -> None:
        document = self.visit.request.app.openapi()
        self.operations = [
            _operation(path, method, about, document["components"]["schemas"])
            for path, methods in document["paths"].items()
            for method, about in methods.items()
        ]
        named = [name for x in self.operations for _, _, names in x.replies for name in names]
        self.types = _reply_types(named, document["components"]["schemas"])


async def serve(request: Request) -> Response:
    return reply(open_page(ApiReference, request, request.query_params))
