"""Settings in words, in the language in force."""

from explorer.core.messages import tr
from explorer.core.settings import Declaration, Settings, declarations


def value_text(declaration: Declaration, value: object) -> str:
    if declaration.kind is bool:
        return tr("on") if value else tr("off")
    if declaration.choices:
        return tr(declaration.choices[str(value)])
    return f"{value:.10g}" if isinstance(value, float) else str(value)


def setting_texts(settings: Settings) -> dict[str, str]:
    """Of those in effect, by their labels."""
    values = ((each, getattr(settings, each.name)) for each in declarations(type(settings)) if each.applies(settings))
    return {tr(each.label): value_text(each, value) for each, value in values if value is not None}
