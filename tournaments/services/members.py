"""Who helps to run a club."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from scoring.engine.errors import Refusal
from tournaments.models import Club, Invitation, Membership, Role
from tournaments.services.locking import lock_club


def invite(club: Club, role: Role, *, by: User) -> Invitation:
    return club.invitations.create(role=role, by=by)


def withdraw_invitation(club: Club, id: int) -> None:
    club.invitations.filter(pk=id).delete()


def use_up(invitation: Invitation) -> None:
    lock_club(invitation.club_id)
    deleted, _ = Invitation.objects.filter(pk=invitation.pk, expires_at__gt=timezone.now()).delete()
    if not deleted:
        raise Refusal("link-spent")


@transaction.atomic
def accept(invitation: Invitation, account: User) -> None:
    """Saves a new account too. Nobody's role is lowered by it."""
    use_up(invitation)
    if account.pk is None:
        account.save()
    role = invitation.role or Role.HELPER
    held, _ = Membership.objects.get_or_create(club=invitation.club, user=account, defaults={"role": role})
    Membership.objects.filter(pk=held.pk, role__lt=role).update(role=role)


def check_only_ours(club: Club, account: User) -> None:
    """Whoever sets a password gains the account, and so all else that it may do."""
    clubs = list(Membership.objects.filter(user=account).values_list("club", flat=True))
    if clubs != [club.pk] or account.is_superuser or account.is_staff:
        raise Refusal("account-not-ours", name=account.username)


@transaction.atomic
def offer_new_password(member: Membership, *, by: User) -> Invitation:
    check_only_ours(member.club, member.user)
    Invitation.objects.filter(account=member.user).delete()
    return member.club.invitations.create(account=member.user, by=by)


@transaction.atomic
def set_password(invitation: Invitation, account: User) -> None:
    """`account` carries the new password, unsaved."""
    use_up(invitation)
    check_only_ours(invitation.club, account)
    account.save(update_fields=["password"])


@transaction.atomic
def change_role(member: Membership, role: Role) -> None:
    """As a visitor they are out of the club. The links that they made stop working with their ownership."""
    club = lock_club(member.club_id)
    if role < Role.OWNER:
        if not club.memberships.filter(role=Role.OWNER).exclude(pk=member.pk).exists():
            raise Refusal("last-owner")
        club.invitations.filter(by=member.user_id).delete()
    if role == Role.VISITOR:
        member.delete()
    else:
        club.memberships.filter(pk=member.pk).update(role=role)
