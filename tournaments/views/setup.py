"""Making a tournament and changing its settings."""

from django.contrib import messages
from django.forms.models import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.forms import RulesForm
from tournaments.forms.tournaments import StageForm, TournamentForm
from tournaments.models import Club, Role, Tournament
from tournaments.queries.clubs import saved_rules
from tournaments.services import tournaments
from tournaments.views.access import club_view, organiser, tournament_view
from tournaments.views.pages import club_page, posted, refusals, tournament_page


@club_view(Role.ORGANISER)
def new(request: HttpRequest, club: Club) -> HttpResponse:
    form = TournamentForm(posted(request), initial={"date": timezone.localdate(), "entrant_size": 2})
    stage_form, rules_form = StageForm(posted(request)), RulesForm(posted(request), saved=saved_rules(club))
    if all([form.is_valid(), stage_form.is_valid(), rules_form.is_valid()]):
        with refusals(form):
            rules = rules_form.rules(2 * form.cleaned_data["entrant_size"])
            tournament = tournaments.create_tournament(
                club, stages=[stage_form.stage()], rules=rules, **form.cleaned_data
            )
            return redirect("tournaments:entrants", tournament.slug)
    context = {"form": form, "stage_form": stage_form, "rules_form": rules_form}
    return club_page(request, club, "tournaments/new.html", context)


@tournament_view(Role.ORGANISER)
def settings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = TournamentForm(posted(request), initial=model_to_dict(tournament))
    rules_form = RulesForm(
        posted(request),
        initial_rules=tournament.rules,
        initial_players=2 * tournament.entrant_size,
        saved=saved_rules(tournament.club),
    )
    if all([form.is_valid(), rules_form.is_valid()]):
        with refusals(form):
            rules = rules_form.rules(2 * form.cleaned_data["entrant_size"])
            tournaments.change_settings(
                tournament, {**form.cleaned_data, "rules": rules}, by=organiser(request)
            )
            messages.success(request, _("The settings are saved."))
            return redirect("tournaments:desk", tournament.slug)
    return tournament_page(
        request, tournament, "tournaments/settings.html", {"form": form, "rules_form": rules_form}
    )


@tournament_view(Role.OWNER)
def delete(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        tournaments.delete_tournament(tournament)
        return redirect(tournament.club)
    context = {
        "entrants": tournament.entrants.count(),
        "results": tournament.matches.exclude(result=None).count(),
    }
    return tournament_page(request, tournament, "tournaments/delete.html", context)
