import os
import shutil

import pytest

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium or Chrome on PATH")
    # Under a name other than localhost the browser withholds what it withholds on a laptop's Wi-Fi.
    arguments = ["--host-resolver-rules=MAP laptop.test 127.0.0.1", "--disable-background-networking"]
    return {**browser_type_launch_args, "executable_path": path, "args": arguments}


@pytest.fixture(scope="session")
def browser_context_args(browser_context_args, live_server):
    return {**browser_context_args, "base_url": live_server.url}


@pytest.fixture(autouse=True)
def allow_the_laptop(settings, transactional_db):
    settings.ALLOWED_HOSTS = ["*"]


@pytest.fixture
def new_phone(new_context):
    """Makes pages that each have a phone's screen and storage. A script error fails the test."""
    errors = []

    def make(**options):
        page = new_context(**{"locale": "en-GB", **PHONE, **options}).new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: errors.append(error))
        return page

    yield make
    assert not errors


@pytest.fixture
def phone(new_phone):
    return new_phone()
