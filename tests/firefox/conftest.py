"""The server and the stand-in sites of the Chromium tests, with Firefox. Each test installs the extension anew."""

import shutil

import pytest

from tests.browser.conftest import facebook, flickr, instagram, internet, restart, server, shared_server, x
from tests.browser.stand_in import ROOT
from tests.firefox.launch import firefox
from tests.firefox.person import FirefoxPerson

__all__ = ["facebook", "flickr", "instagram", "internet", "restart", "server", "shared_server", "x"]


@pytest.fixture(scope="module")
def shared_firefox(internet, tmp_path_factory):
    folder = tmp_path_factory.mktemp("firefox")
    with firefox(folder, internet) as marionette:
        yield marionette, shutil.copytree(ROOT / "server/primeter/web/firefox", folder / "extension")


@pytest.fixture
def newcomer(shared_firefox, internet):
    person = FirefoxPerson(*shared_firefox)
    yield person
    person.uninstall()
    internet.sites.clear()


@pytest.fixture
def person(server, newcomer):
    return newcomer.pair_with(server)
