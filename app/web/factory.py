"""The application factory."""

from io import BytesIO
from typing import IO, Any

from flask import Flask, Request

from ..engine.templating import RESOURCES
from ..i18n import speak
from . import errors, hosting, templating
from .language import choose_language
from .routes import api, area, assets, embed, exercise, exports, learn, links, live, model, pages, sample_size
from .runtime.cache import Cache
from .runtime.slots import Slots, release_claim
from .settings import Settings

BLUEPRINTS = (pages, live, api, area, assets, sample_size, learn, exercise, model, exports, links, embed)


class InMemoryRequest(Request):
    """An upload is read whole at once, so Werkzeug's copy of it on disk would only cost time."""

    def _get_file_stream(self, *args: Any, **kwargs: Any) -> IO[bytes]:
        return BytesIO()


def assemble(kind: type[Flask], settings: Settings, cache: Cache) -> Flask:
    """All that the server and the static site have in common."""
    app = kind(__name__, static_folder=None, template_folder=RESOURCES / "templates")
    app.request_class = InMemoryRequest
    app.config.update(
        SETTINGS=settings, MAX_CONTENT_LENGTH=settings.max_body_bytes, MAX_FORM_MEMORY_SIZE=settings.max_body_bytes
    )
    app.extensions["cache"] = cache
    app.extensions["slots"] = Slots(settings.heavy_slots, settings.heavy_queue)
    app.before_request(choose_language)
    app.teardown_request(release_claim)
    app.teardown_request(lambda error: speak("en"))
    for part in (templating, errors, hosting):
        part.install(app)
    for module in BLUEPRINTS:
        app.register_blueprint(module.blueprint)
    return app


def create_app(settings: Settings | None = None) -> Flask:
    """The server's application. By default its settings come from the environment."""
    # These need packages that the static site does without.
    from . import short_links
    from .archive import LinkArchive
    from .environment import ServerSettings
    from .routes import stored

    settings = settings or ServerSettings()
    app = assemble(Flask, settings, Cache(settings.cache_bytes, settings.cache_seconds))
    short_links.install(app)
    app.extensions["archive"] = LinkArchive()
    app.register_blueprint(stored.blueprint)
    return app
