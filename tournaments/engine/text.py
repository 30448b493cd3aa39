def gettext_noop(text: str) -> str:
    """Marks a name for translation without Django, so that a format or metric is whole in its own file."""
    return text
