"""The OpenAPI document as a page for people."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html, format_html_join
from django.views.decorators.http import require_safe

from scopa_site.api import api
from tournaments.api.routing import LARGEST_PAGE

Json = Mapping[str, Any]


def type_of(schema: Json) -> str:
    """In a few words, with a link to each schema that it names."""
    if "$ref" in schema:
        return format_html('<a href="#{0}">{0}</a>', schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        return format_html_join(" | ", "{}", ((type_of(one),) for one in schema["anyOf"]))
    if "items" in schema:
        return format_html("[{}]", type_of(schema["items"]))
    kinds = schema.get("enum") or schema.get("format") or schema.get("type", "any")
    limits = f" {schema['minimum']}…{schema['maximum']}" if "maximum" in schema else ""
    return (kinds if isinstance(kinds, str) else " | ".join(kinds)) + limits


def fields_of(properties: Json) -> list[tuple[str, str, str]]:
    return [(name, type_of(field), field.get("description", "")) for name, field in properties.items()]


def body_of(message: Json) -> Any:
    return message["content"]["application/json"]["schema"]


def described(path: str, method: str, operation: Json) -> Json:
    asked = {one["name"]: one["schema"] for one in operation["parameters"] if one["in"] == "query"}
    if "requestBody" in operation:
        asked |= body_of(operation["requestBody"])["properties"]
    return {
        "method": method.upper(),
        "path": path,
        "description": operation["description"].replace("`", ""),
        "fields": fields_of(asked),
        "answers": [(status, type_of(body_of(one))) for status, one in operation["responses"].items()],
    }


@require_safe
def api_page(request: HttpRequest) -> HttpResponse:
    document = api.get_openapi_schema()
    paths, schemas = document["paths"], document["components"]["schemas"]
    context = {
        "operations": [described(path, *each) for path in paths for each in paths[path].items()],
        "schemas": [
            (name, fields_of(schemas[name]["properties"])) for name in sorted(schemas) if name != "Input"
        ],
        "most": LARGEST_PAGE,
    }
    return render(request, "site/api.html", context)
