"""The classifier test: how well a model's vectors predict labels that were kept from it."""

from explorer.classifying.dan import ClassifierProgress
from explorer.classifying.settings import ClassifierSettings
from explorer.classifying.trial import classify
from explorer.classifying.verdict import Verdict

__all__ = ["ClassifierProgress", "ClassifierSettings", "Verdict", "classify"]
