from django.http import HttpRequest, HttpResponse


def ping(request: HttpRequest) -> HttpResponse:
    """Does nothing, behind the ordinary middleware: the yardstick of `benchmarks/hall.py`."""
    return HttpResponse(status=204)
