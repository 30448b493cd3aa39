from scoring.forms.rules import RulesForm

__all__ = ["RulesForm"]
