"""Identifiers that a shape and a check can recognise, without a model."""

from primeter.analysis.text.identifiers.scan import find_identifiers

__all__ = ["find_identifiers"]
