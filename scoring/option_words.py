"""What each option of the rules, and each of its choices, is called."""

from django.utils.translation import gettext_lazy as _

LABELS = {
    "re_bello": _("Re bello"),
    "grande": _("Grande"),
    "declarations": _("Declarations"),
    "cappotto": _("Cappotto"),
    "ten_coins_win": _("Ten coins win"),
    "run_max": _("Napola or piccola"),
    "ace_sweep": _("An ace takes the table"),
    "primiera": _("Who takes primiera"),
    "primiera_values": _("Card values"),
    "missing_suit": _("A side that lacks a suit"),
    "finish": _("At the target"),
    "rounds": _("A fixed number of rounds"),
    "declaration_values": _("What declarations are worth"),
}
HELP = {
    "re_bello": _("The king of coins is worth a point."),
    "grande": _("Knave, knight and king of coins together are worth 5."),
    "declarations": _("Hands declared during play score."),
    "cappotto": _("Reaching 7 while nobody else has a point wins at once."),
    "ten_coins_win": _("Taking all ten coins in a round wins at once."),
    "run_max": _(
        "A point for each coin in a row from the ace, three at least. Choose the most it can score."
    ),
    "rounds": _("With a number here there is no target or cappotto: the highest total wins."),
    "declaration_values": _("Each number becomes a key at the table. For example: 3, 10"),
}
CHOICES = {
    "ace_sweep": {
        "off": _("No, it is a card like any other"),
        "scopa": _("Yes, and it is a scopa"),
        "no-scopa": _("Yes, but it is no scopa"),
    },
    "primiera": {
        "sum": _("Highest sum of the best card in each suit"),
        "count": _("Most sevens, then sixes, aces and so on"),
        "sevens-sixes": _("Most sevens, then sixes"),
        "sevens": _("Most sevens only"),
        "off": _("Nobody: it is not played"),
    },
    "primiera_values": {
        "standard": _("Seven 21, six 18, ace 16; courts 10"),
        "courts-ranked": _("Seven 21, six 18, ace 16; courts 10, 9 and 8"),
        "courts-zero": _("Seven 21, six 18, ace 16; courts 0"),
        "face": _("Face value; ace 5½, courts ½"),
    },
    "missing_suit": {
        "out": _("Cannot take primiera"),
        "fewer-lose": _("Loses to a side with more suits"),
        "zero": _("Counts 0 for that suit"),
    },
    "finish": {
        "highest": _("The highest total wins"),
        "two-clear": _("A lead of two is needed"),
        "in-order": _("Points count in order, and the first there wins"),
    },
}
