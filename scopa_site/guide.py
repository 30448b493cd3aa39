"""The one-page guide for organisers. `docs/guida.md` is its Italian, written out by `as_markdown`."""

from textwrap import fill

from django.utils.translation import gettext_lazy as _

TITLE = _("Guide for organisers")
SECTIONS = [
    (
        _("Start the program"),
        [
            _(
                "Install it at home, where there is internet. In its folder, run “pip install uv” once, "
                "and then “uv run scopa serve” each time. Leave that window open all evening, with the "
                "laptop plugged in and set not to sleep."
            ),
            _("The first time, open the link that it prints, to create your club and your password."),
        ],
    ),
    (
        _("Get the phones onto the laptop"),
        [
            _(
                "The laptop and the phones must be on the same Wi-Fi. No internet is needed. A phone's "
                "hotspot usually takes about ten devices; for more, bring a small travel router. A bar's "
                "guest Wi-Fi often keeps devices from seeing each other."
            ),
            _(
                "Join that Wi-Fi first, then start the program, and try the QR code that it prints with "
                "your own phone."
            ),
            _(
                "If nothing opens, look at the firewall. On Windows, mark the network as private and "
                "allow Python on private networks. On a Mac, allow incoming connections. On Linux, open "
                "port 8000."
            ),
            _(
                "If a phone says that the Wi-Fi has no internet, choose to stay connected, or switch off "
                "its mobile data."
            ),
        ],
    ),
    (
        _("Before play"),
        [
            _(
                "Make a new tournament: say how many are coming and how long you have, and pick a "
                "suggestion. Paste the list of entrants from the chat, and tick them off at the door."
            ),
            _(
                "Print the table cards while the laptop is on the Wi-Fi that you will use, because they "
                "hold its address. With no phones, print the score slips instead."
            ),
        ],
    ),
    (
        _("During play"),
        [
            _(
                "The desk always shows the next step. Make the draw and publish it; one player at each "
                "table scans its card and keeps score. You can type any result yourself."
            ),
            _(
                "If the signal drops, keep the page open and play on: the rounds wait on the phone. If "
                "the laptop stops, start the program again: nothing that was saved is lost. Any result "
                "can be corrected."
            ),
        ],
    ),
    (
        _("Afterwards"),
        [
            _(
                "Download a backup from the club's settings and keep it on a USB stick. Ctrl-C in the "
                "program's window stops it."
            ),
        ],
    ),
]


def as_markdown() -> str:
    lines = [f"# {TITLE}"]
    for heading, steps in SECTIONS:
        lines += ["", f"## {heading}", ""]
        lines += [
            fill(str(step), 118, initial_indent="- ", subsequent_indent="  ", break_on_hyphens=False)
            for step in steps
        ]
    return "\n".join(lines) + "\n"
