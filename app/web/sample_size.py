from flask import Blueprint

blueprint = Blueprint("sample_size", __name__)


@blueprint.get("/sample-size")
def page() -> str:
    raise NotImplementedError
