"""Remakes the README's pictures from the demo."""

import re
import shutil
import sys
import tempfile
from base64 import b64encode
from pathlib import Path

from playwright.sync_api import sync_playwright

DOCS = Path(__file__).resolve().parent
sys.path.insert(0, str(DOCS.parent))

from tests.browser.conftest import BROWSERS, PHONE  # noqa: E402
from tests.browser.table import Table  # noqa: E402
from tests.site.server import serving  # noqa: E402


def screens(page, password):
    page.goto("/")
    page.click("#start")
    table = Table(page)
    table.play(carte=0, denari=0, settebello=1, primiera=0, scope=(1, 1))
    table.play(carte=1, denari=0, settebello=0, primiera=1, scope=(1, 1))
    table.take(carte=0, denari=None, settebello=0, primiera=1)
    table.scope(1, 0)
    yield page.screenshot()
    page.goto("/")
    address = page.get_by_role("link", name="Torneo del giovedì").first.get_attribute("href")
    page.goto(f"{address}standings/")
    yield page.screenshot()
    page.goto("/sign-in/")
    page.get_by_label("Username").fill("demo")
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url("**/c/**")
    page.set_viewport_size({"width": 820, "height": 640})
    page.goto(f"{address}desk/")
    yield page.screenshot()


def side_by_side(browser, pictures, path):
    frame = "height: 640px; margin: 10px; border: 6px solid #221e17; border-radius: 24px"
    page = browser.new_page(viewport={"width": 2 * 392 + 852, "height": 676})
    images = (f'<img style="{frame}" src="data:image/png;base64,{b64encode(p).decode()}">' for p in pictures)
    page.set_content(f'<body style="margin: 0; display: flex">{"".join(images)}')
    page.screenshot(path=path, omit_background=True)


with (
    tempfile.TemporaryDirectory() as folder,
    serving(folder, "--demo") as server,
    sync_playwright() as playwright,
):
    browser = playwright.chromium.launch(executable_path=next(filter(None, map(shutil.which, BROWSERS))))
    page = browser.new_page(base_url=server.url, locale="en-GB", **PHONE)
    side_by_side(
        browser,
        list(screens(page, re.search(r"password (\w+)", server.output)[1])),
        DOCS / "images" / "phones.png",
    )
