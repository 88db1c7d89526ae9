"""Redraw view.png. Needs the dev extra, chromium on the PATH and a Devanagari font.

Run from the repository's root: PYTHONPATH=tests python docs/images/screenshot.py
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from hcorefkit import view
from support.bracketed import GOLD, RESPONSE
from support.browser import launched

with TemporaryDirectory() as folder, launched() as browser:
    page = Path(folder, "page.html")
    view(GOLD, RESPONSE, title="hcorefkit view").save(page)
    tab = browser.new_page(viewport={"width": 1400, "height": 440})
    tab.goto(page.as_uri())
    tab.locator(".mention", has_text="उसने").last.click()
    tab.screenshot(path=Path(__file__).with_name("view.png"))
