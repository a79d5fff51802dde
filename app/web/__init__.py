"""The web layer: the only place that imports Flask."""

from .factory import create_app

__all__ = ["create_app"]
