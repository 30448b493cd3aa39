from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from scopa_site import first_run as first_link
from scopa_site.guide import SECTIONS, TITLE
from tournaments.forms.clubs import FirstRunForm
from tournaments.models import Club, Tournament
from tournaments.services.clubs import found_first_club
from tournaments.views.pages import posted, refusals


def home(request: HttpRequest) -> HttpResponse:
    own = Club.objects.filter(memberships__user=request.user.pk or 0)
    listed = Tournament.objects.filter(Q(unlisted=False, club__unlisted=False) | Q(club__in=own))
    context = {
        "clubs": Club.objects.filter(Q(unlisted=False) | Q(pk__in=own)).order_by("name")[:100],
        "on_now": listed.filter(finished=False, turns__published=True).distinct().select_related("club")[:10],
    }
    return render(request, "site/home.html", context)


@login_required
def signed_in(request: HttpRequest) -> HttpResponse:
    clubs = Club.objects.filter(memberships__user=request.user.pk)
    return redirect(clubs[0] if len(clubs) == 1 else "home")


def first_run(request: HttpRequest, token: str) -> HttpResponse:
    expected = first_link.token()
    if expected is None:
        return redirect("login")
    if not constant_time_compare(token, expected):
        raise Http404
    form = FirstRunForm(posted(request))
    if form.is_valid():
        with refusals(form):
            owner = form.save(commit=False)
            club = found_first_club(form.cleaned_data["club"], owner)
            login(request, owner, "django.contrib.auth.backends.ModelBackend")
            return redirect(club)
    context = {
        "form": form,
        "heading": _("Welcome to Scopa Club"),
        "lead": _(
            "Name your club and choose how you will sign in as its organiser. Players need no account."
        ),
        "button": _("Create the club"),
    }
    return render(request, "site/form.html", context)


def guide(request: HttpRequest) -> HttpResponse:
    return render(request, "site/guide.html", {"title": TITLE, "sections": SECTIONS})
