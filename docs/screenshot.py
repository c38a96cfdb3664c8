"""Retakes docs/report.png: the opening of the example's report, and a part of its text."""

import shutil
import tempfile
from base64 import b64encode
from pathlib import Path

from playwright.sync_api import sync_playwright

from gdprscan import Scanner
from gdprscan.reports import write_report

WIDTH = 1100

with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    report = Path(folder, "report.html")
    write_report(Scanner(keep_text=True).check("examples/policy.pdf"), report)
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": WIDTH, "height": 600})
    page.goto(report.as_uri())
    scorecard = page.locator(".scorecard").bounding_box()
    passage = page.locator(".passage:has(.finding):not(.apart)").first.bounding_box()
    end = page.locator(".passage:has(.finding) .rest .item + :not(.item)").first.bounding_box()
    sheet = "<body style='margin: 0; display: grid; gap: 10px; background: #dedad1'>"
    for top, bottom in (
        (16, scorecard["y"] + scorecard["height"] + 24),
        (passage["y"] - 10, end["y"]),
    ):
        clip = {"x": 0, "y": top, "width": WIDTH, "height": bottom - top}
        picture = b64encode(page.screenshot(full_page=True, clip=clip)).decode()
        sheet += f"<img src='data:image/png;base64,{picture}'>"
    page = browser.new_page(viewport={"width": WIDTH, "height": 600})
    page.set_content(sheet)
    page.screenshot(path="docs/report.png", full_page=True)
