import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.exports.explorer.browsing import DESKTOP, export
from tests.helpers import lacking, statement

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# Chromium would emulate a graphics card, which takes more of the processor than the page does.
NO_GPU = ["--disable-gpu", "--disable-software-rasterizer"]


# Not for the session: while Playwright runs, no other test can start an event loop.
@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        lacking("the explorer's tests need Chromium")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET + NO_GPU, chromium_sandbox=not is_root)


@pytest.fixture
def explore(browser, workspace):
    """Opens graph.html in a new browser profile, or in a further tab `beside` a page.

    The test fails if a page logs an error, opens a dialog or asks for anything.
    """
    contexts, faults = [], []

    def open_page(address="", out="kg", beside=None, device=DESKTOP):
        if not beside:
            contexts.append(browser.new_context(offline=True, **device))
        page = (beside.context if beside else contexts[-1]).new_page()
        page.on("console", lambda message: message.type in ("error", "warning") and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: request.url.endswith("/graph.html") or faults.append(request.url))
        page.goto(Path(out, "graph.html").resolve().as_uri() + address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def pneumonia(workspace):
    statements = [
        statement("𬌗肺炎", "药物治疗", "青霉素", score=0.95),
        statement("𬌗肺炎", "药物治疗", "红霉素", "possible", score=0.6),
        statement("𬌗肺炎", "临床表现", "发热", types=("疾病", "症状")),
        statement("SF", "药物治疗", "青霉素")._replace(full_subject="猩红热"),
    ]
    export(workspace, {"a.txt": statements})


@pytest.fixture
def page(pneumonia, explore):
    return explore()
