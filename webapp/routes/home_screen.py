"""What lets a phone add the site to its home screen, and show its pushes."""

from flask import Blueprint, Response, jsonify, send_from_directory, url_for

from webapp.paths import STATIC
from webapp.web.context import words
from webapp.web.templating import asset

blueprint = Blueprint("home_screen", __name__)

ICON_SIZES = (192, 512)
PAPER = "#f4efe4"


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    _ = words()
    icon = {"type": "image/png", "purpose": "any maskable"}
    response = jsonify(
        id=url_for("home.show"),
        name=_("Fusefuda"),
        lang=_.language,
        start_url=url_for("home.show"),
        display="standalone",
        background_color=PAPER,
        theme_color=PAPER,
        icons=[
            {"src": asset(f"icon-{size}.png"), "sizes": f"{size}x{size}", **icon}
            for size in ICON_SIZES
        ],
    )
    response.mimetype = "application/manifest+json"
    return response


@blueprint.get("/service-worker.js")
def service_worker() -> Response:
    """Serve the service worker from the root, since it controls only the pages below its URL."""
    return send_from_directory(STATIC, "service-worker.js", max_age=0)
