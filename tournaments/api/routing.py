"""What every public read shares: its headers, its errors and its pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from ninja import Field, Router, Schema
from ninja.pagination import LimitOffsetPagination, paginate

from scoring.api_schemas import Problem

LARGEST_PAGE = 200
Read = TypeVar("Read", bound=Callable[..., Any])


def open_to_any_site(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Safe because these reads never look at who is asking."""

    @wraps(view)
    def opened(request: HttpRequest, **arguments: Any) -> HttpResponse:
        response = view(request, **arguments)
        response["Access-Control-Allow-Origin"] = "*"
        response["Cache-Control"] = "no-cache"
        return response

    return opened


class Pages(LimitOffsetPagination):
    class Input(Schema):
        limit: int = Field(50, ge=1, le=LARGEST_PAGE, description="How many items to give.")
        offset: int = Field(0, ge=0, le=1_000_000, description="How many items to skip.")


class PublicRouter(Router):
    def __init__(self, tag: str) -> None:
        super().__init__(tags=[tag])
        self.add_decorator(open_to_any_site, mode="view")

    def one(self, path: str, schema: Any) -> Callable[[Read], Read]:
        return self.get(path, response={200: schema, 404: Problem})

    def many(self, path: str, schema: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
        errors = {404: Problem, 422: Problem} if "{" in path else {422: Problem}
        return lambda read: self.get(path, response={200: list[schema], **errors})(paginate(Pages)(read))
