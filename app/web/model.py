from flask import Blueprint

blueprint = Blueprint("model", __name__)


@blueprint.get("/model")
def page() -> str:
    raise NotImplementedError
