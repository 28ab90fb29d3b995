"""Makes the README's screenshots, the link preview and the icons, from the site itself.

Usage: .venv/bin/python scripts/pictures.py, after scripts/test has set up .venv. Needs Chromium.
"""

import shutil
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from tests.browser.stage import Stage
from webapp.routes.home_screen import ICON_SIZES, PAPER

ROOT = Path(__file__).parents[1]
PHONE, DESKTOP = {"width": 360, "height": 660}, {"width": 1200, "height": 760}


def draw_icons(browser: Browser) -> None:
    """Draw the home screen's icons, with a margin for phones that crop them to a circle."""
    icon = (ROOT / "static/icon.svg").read_text()
    for size in ICON_SIZES:
        page = browser.new_page(viewport={"width": size, "height": size})
        page.set_content(f'<body style="margin: 17vw; line-height: 0; background: {PAPER}">{icon}')
        # With a palette, it is a third of the size.
        few_colours = Image.open(BytesIO(page.screenshot())).convert("RGB").quantize(32)
        few_colours.save(ROOT / f"static/icon-{size}.png", optimize=True)


def main() -> None:
    with TemporaryDirectory() as folder, Stage(Path(folder)) as stage, sync_playwright() as tool:
        browser = tool.chromium.launch(executable_path=shutil.which("chromium"))
        draw_icons(browser)
        for file, scene, size, options in (
            ("docs/pictures/desktop.png", "psychic auction", DESKTOP, {}),
            ("docs/pictures/guided.png", "psychic guided", PHONE, {}),
            (
                "docs/pictures/phone.png",
                "high holding",
                PHONE,
                {"locale": "ja", "color_scheme": "dark"},
            ),
            ("docs/pictures/review.png", "high review", PHONE, {}),
            ("static/preview.png", "welcome", {"width": 1000, "height": 524}, {}),
        ):
            page = browser.new_page(viewport=size, has_touch=size is PHONE, **options)
            stage.show(scene, page)
            page.screenshot(path=ROOT / file, animations="disabled")


if __name__ == "__main__":
    main()
