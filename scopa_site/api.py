from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.errors import ValidationError

from scoring.api import router as games
from tournaments.api import routers
from tournaments.api.routing import LARGEST_PAGE

api = NinjaAPI(title="Scopa Club", version="1", urls_namespace="api", docs_url=None)
for router in (*routers, games):
    api.add_router("", router)


@api.exception_handler(Http404)
def not_found(request: HttpRequest, error: object) -> HttpResponse:
    return JsonResponse({"error": _("There is nothing public at this address.")}, status=404)


@api.exception_handler(ValidationError)
def refused(request: HttpRequest, error: ValidationError) -> HttpResponse:
    name = error.errors[0]["loc"][-1]
    if name == "limit":
        sentence = _("“limit” must be a whole number from 1 to %(most)s.") % {"most": LARGEST_PAGE}
    else:
        sentence = _("“%(name)s” must be a whole number within its limits.") % {"name": name}
    return JsonResponse({"error": sentence}, status=422)
