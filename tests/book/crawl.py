"""Opens every page of a site in Chromium, at a phone's width, and prints each fault."""

import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import unquote, urlsplit

from selenium import webdriver

SURVEY = """
document.querySelectorAll('details').forEach(folded => folded.open = true);
const all = selector => [...document.querySelectorAll(selector)];
const panes = [document.documentElement, ...all('#doc-content, .textblock')];
const searched = typeof sections === 'undefined' ? [] : sections;
return {
  links: all('a[href]').map(link => link.href),
  anchors: all('[id], a[name]').flatMap(target => [target.id, target.name]),
  results: searched.map(section => new URL(section.url, location).href),
  missing: all('img').filter(image => !image.naturalWidth).map(image => image.src),
  mute: all('img.drawing').filter(image => image.alt.length < 20).map(image => image.src),
  fetched: all('[src], link[href]').map(part => part.src || part.href),
  wide: panes.some(pane => pane.scrollWidth > Math.min(pane.clientWidth, 390) + 1),
};
"""

# Opens a page with half the work of a whole browser. Debian's script for it would leave it running.
HEADLESS_SHELL = shutil.which("chromium-headless-shell", path="/usr/lib/chromium")


def start_browser(phone=True, program=None):
    options = webdriver.ChromeOptions()
    options.binary_location = program or ""
    options.add_argument("--headless")
    for feature in ["gpu", "quic", "background-networking", "component-update", "sync"]:
        options.add_argument(f"--disable-{feature}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    if phone:
        options.add_experimental_option(
            "mobileEmulation", {"deviceMetrics": {"width": 390, "height": 800}}
        )
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))


def faults_on(survey):
    yield from (f"missing image {source}" for source in survey["missing"])
    yield from (f"no text alternative for {source}" for source in survey["mute"])
    yield from (f"needs the network for {url}" for url in survey["fetched"] if url[:4] == "http")
    yield from (f"script error {entry['message']}" for entry in survey["errors"])
    if survey["wide"]:
        yield "is wider than a phone"


def dead_links(survey, surveys):
    for link in {*survey["links"], *survey["results"]}:
        url = urlsplit(link)
        if url.scheme != "file":
            continue
        target = Path(unquote(url.path))
        if not target.exists() or (url.fragment and url.fragment not in surveys[target]["anchors"]):
            yield f"dead link {link}"


def survey_all(pages):
    surveys = {}
    with start_browser(program=HEADLESS_SHELL) as browser:
        for page in pages:
            browser.get(page.as_uri())
            surveys[page] = browser.execute_script(SURVEY)
            log = browser.get_log("browser")
            surveys[page]["errors"] = [entry for entry in log if entry["level"] == "SEVERE"]
    return surveys


def main():
    pages = sorted(Path(sys.argv[1]).resolve().glob("*.html"))
    with ThreadPoolExecutor() as pool:  # one browser leaves a core idle
        even, odd = pool.map(survey_all, [pages[::2], pages[1::2]])
    surveys = even | odd
    faults = [
        f"{page.name}: {fault}"
        for page, survey in surveys.items()
        for fault in [*faults_on(survey), *dead_links(survey, surveys)]
    ]
    print(*faults, f"{len(surveys)} pages, {len(faults)} faults", sep="\n")
    return 1 if faults or not surveys else 0


if __name__ == "__main__":
    sys.exit(main())
