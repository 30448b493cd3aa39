from importlib import import_module

from scoring.engine.errors import Refusal
from tournaments.engine.format import Format
from tournaments.engine.stage import Stage

MODULES = (
    "round_robin",
    "knockout",
    "mitchell",
)
FORMATS: dict[str, Format] = {
    format.key: format for format in (import_module(f"{__name__}.{name}").FORMAT for name in MODULES)
}


def format_of(stage: Stage) -> Format:
    if stage.kind not in FORMATS:
        raise Refusal("unknown-kind", kind=stage.kind, known=", ".join(FORMATS))
    return FORMATS[stage.kind]
