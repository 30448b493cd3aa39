import logging

from django.conf import settings
from django.contrib.auth import login
from django.db import Error
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.forms.clubs import FirstRunForm
from tournaments.models import Club, Membership
from tournaments.services.clubs import found_club_with_account
from tournaments.views.pages import posted, refusals

logger = logging.getLogger(__name__)


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        Club.objects.exists()
    except Error as error:
        logger.error("The database does not answer: %s", error)
        return JsonResponse({"status": "no-database"}, status=503)
    return JsonResponse({"status": "ok"})


def club_sign_up(request: HttpRequest) -> HttpResponse:
    # The first club uses up the first link, so it has to be the host's own.
    if not settings.CLUB_SIGN_UP or not Membership.objects.exists():
        raise Http404
    form = FirstRunForm(posted(request))
    if form.is_valid():
        with refusals(form):
            owner = form.save(commit=False)
            club = found_club_with_account(form.cleaned_data["club"], owner)
            login(request, owner, "django.contrib.auth.backends.ModelBackend")
            return redirect(club)
    context = {
        "form": form,
        "heading": _("Sign your club up"),
        "lead": _(
            "Name your club and choose how you will sign in as its organiser. Players need no account."
        ),
        "button": _("Create the club"),
    }
    return render(request, "site/form.html", context)
