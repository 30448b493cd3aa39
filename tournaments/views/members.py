"""A club's settings and its organisers."""

from axes.utils import reset as lift_lockout
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.forms import SetPasswordForm
from django.forms.models import model_to_dict
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from scoring.links import shareable
from tournaments.forms.clubs import AccountForm, ClubSettingsForm, InviteForm
from tournaments.models import Club, Invitation, Role
from tournaments.services import members
from tournaments.services.clubs import change_club
from tournaments.views.access import club_view, organiser
from tournaments.views.pages import club_page, number_in, posted, refusals

BACKEND = "django.contrib.auth.backends.ModelBackend"


@club_view(Role.OWNER)
def settings(request: HttpRequest, club: Club) -> HttpResponse:
    form = ClubSettingsForm(posted(request), initial=model_to_dict(club))
    if form.is_valid():
        change_club(club, form.cleaned_data)
        messages.success(request, _("The settings are saved."))
        return redirect("tournaments:club_settings", club.slug)
    unused = club.invitations.filter(expires_at__gt=timezone.now()).select_related("account")
    context = {
        "form": form,
        "invite": InviteForm(),
        "members": club.memberships.select_related("user").order_by("-role", "user__username"),
        "roles": Role.choices[1:],
        "links": [(link, shareable(request, link.get_absolute_url())) for link in unused],
    }
    return club_page(request, club, "tournaments/club_settings.html", context)


@require_POST
@club_view(Role.OWNER)
def invite(request: HttpRequest, club: Club) -> HttpResponse:
    form = InviteForm(request.POST)
    if form.is_valid():
        members.invite(club, form.cleaned_data["role"], by=organiser(request))
    else:
        members.withdraw_invitation(club, number_in(request.POST, "withdraw"))
    return redirect("tournaments:club_settings", club.slug)


@require_POST
@club_view(Role.OWNER)
def member(request: HttpRequest, club: Club, id: int) -> HttpResponse:
    member = get_object_or_404(club.memberships, pk=id)
    with refusals(request):
        if "password" in request.POST:
            members.offer_new_password(member, by=organiser(request))
        elif (role := number_in(request.POST, "role")) in Role.values:
            members.change_role(member, Role(role))
            if member.user == request.user:
                return redirect(club)
        else:
            raise Http404
    return redirect("tournaments:club_settings", club.slug)


@never_cache
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    link = Invitation.objects.filter(token=token, expires_at__gt=timezone.now()).first()
    if link is None:
        return render(request, "tournaments/invitation_spent.html", status=404)
    if link.account:
        return new_password(request, link, SetPasswordForm(link.account, posted(request)))
    form = None if request.user.is_authenticated else AccountForm(posted(request))
    if request.method == "POST" and (form is None or form.is_valid()):
        with refusals(form or request):
            account = form.save(commit=False) if form else organiser(request)
            members.accept(link, account)
            login(request, account, BACKEND)
            return redirect(link.club)
    return render(request, "tournaments/invitation.html", {"link": link, "form": form})


def new_password(request: HttpRequest, link: Invitation, form: SetPasswordForm) -> HttpResponse:  # type: ignore[type-arg]
    if form.is_valid():
        with refusals(form):
            members.set_password(link, form.save(commit=False))
            lift_lockout(username=form.user.get_username())
            login(request, form.user, BACKEND)
            return redirect(link.club)
    heading = _("A new password for %(name)s") % {"name": form.user.get_username()}
    return render(
        request, "site/form.html", {"form": form, "heading": heading, "button": _("Save the password")}
    )
