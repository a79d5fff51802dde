"""Which language a request is answered in: `lang`, else the browser's, else English."""

from flask import g, request

from ..i18n import LANGUAGES, speak

_BY_PRIMARY_TAG = {code.partition("-")[0]: code for code in LANGUAGES}


def choose_language(asked: object = None) -> None:
    """Any regional variant gets the one translation that its language has."""
    wanted = [asked, request.args.get("lang"), *(tag for tag, quality in request.accept_languages if quality)]
    g.language_was_asked = any(wanted[:2])
    tags = (tag.replace("_", "-").partition("-")[0].lower() for tag in wanted if isinstance(tag, str))
    speak(next((_BY_PRIMARY_TAG[tag] for tag in tags if tag in _BY_PRIMARY_TAG), "en"))
