"""The playable page and the API's interactive page. Neither loads anything from elsewhere."""

from pathlib import Path
from typing import Final

import flask_swagger_ui
from flask import Blueprint, Response, request, send_from_directory

routes = Blueprint("pages", __name__)

STATIC: Final = Path(__file__).parents[1] / "static"
SWAGGER: Final = Path(__file__).parents[1] / "swagger"
SWAGGER_LIBRARY: Final = Path(flask_swagger_ui.__file__).with_name("dist")

POLICY: Final = (
    "default-src 'none'; script-src 'self'; style-src 'self'{styles}; img-src 'self' data:;"
    " font-src 'self'; connect-src 'self'; manifest-src 'self'; base-uri 'none';"
    " form-action 'none'; frame-ancestors 'none'"
)


@routes.get("/")
@routes.get("/static/<path:name>")
def game(name: str = "index.html") -> Response:
    return send_from_directory(STATIC, name)


@routes.get("/docs")
@routes.get("/docs/<any('start.js'):name>")
def docs(name: str = "index.html") -> Response:
    return send_from_directory(SWAGGER, name)


@routes.get("/docs/")
def docs_as_a_folder() -> Response:
    return Response(status=308, headers={"Location": "../docs"})


@routes.get("/docs/<any('swagger-ui.css', 'swagger-ui-bundle.js', 'favicon-32x32.png'):name>")
def docs_library(name: str) -> Response:
    return send_from_directory(SWAGGER_LIBRARY, name)


@routes.after_request
def add_security_headers(response: Response) -> Response:
    styles = " 'unsafe-inline'" if request.endpoint == "pages.docs" else ""  # For Swagger UI.
    response.headers["Content-Security-Policy"] = POLICY.format(styles=styles)
    response.headers["Referrer-Policy"] = "no-referrer"
    return response
