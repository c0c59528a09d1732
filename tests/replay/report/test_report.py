"""The report in a real browser. Set FIGHTLOG_SCREENSHOTS to a folder to keep pictures of it."""

import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys

import fightlog
from fightlog.replay.report.page import verifier_page
from tests import cast
from tests.cast import MARA, OX, TOBIN
from tests.serving import Server, until

HOSTILE = "<img src=x onerror=document.title=1></script>"
QUIET = "--disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync"


@pytest.fixture(scope="module")
def chromium(lacking):
    binary, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (binary and driver):
        lacking("chromium and chromedriver are not installed")
    options = webdriver.ChromeOptions()
    options.binary_location = binary
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []  # Chromium does not start as root with its sandbox
    for flag in ["--headless", "--disable-gpu", "--disable-dev-shm-usage", *QUIET.split(), *sandbox]:
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
        yield browser


@pytest.fixture
def page(chromium, request):
    class Page:
        def open(self, address, width=1200, height=900):
            metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 600}
            chromium.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
            chromium.get(address.as_uri() if isinstance(address, Path) else address)

        def texts(self, selector):
            return chromium.execute_script(
                "return [...document.querySelectorAll(arguments[0])].map(n => n.textContent)", selector
            )

        def press(self, *keys):
            ActionChains(chromium).send_keys(*keys).perform()

        evaluate = staticmethod(lambda code: chromium.execute_script(f"return {code}"))

    yield Page()
    if folder := os.environ.get("FIGHTLOG_SCREENSHOTS"):
        chromium.save_screenshot(f"{folder}/{request.node.name}.png")
    chromium.get("about:blank")
    assert [line for line in chromium.get_log("browser") if line["source"] != "network"] == []


@pytest.fixture
def fight(store):
    sheets = [{**MARA, "at": [0, 0]}, {**TOBIN, "at": [3, 1]}, {**OX, "at": [3, 1], "hidden": True, "grit": 97}]
    fight = cast.started(store, fighters=sheets)
    fight.script("Mara: swing Tobin | attack=6,6 damage=4", "gm: damage Mara 2", "gm: undo", "Tobin: end", "Ox: end")
    return fight


def test_stepping_shows_each_state_with_its_explanation(page, fight, tmp_path):
    fight.report(tmp_path / "r.html")
    page.open(tmp_path / "r.html")
    assert page.texts(".verdicts li")[:4] == ["chain: ok", "dice: ok", "rules: ok", "receipts: unchecked"]
    assert page.texts(".where") == ["Entry 7 of 7 · round 2"]
    page.press(Keys.HOME, Keys.RIGHT, Keys.RIGHT)
    assert page.texts(".pool") == ["grit10 / 10", "grit10 / 10", "grit97 / 97"]
    page.press(Keys.RIGHT)
    assert (page.texts(".pool")[1], page.texts(".card.up h3")) == ("grit6 / 10", ["Tobin"])
    assert any("+2  might" in line for line in page.texts(".workings p"))
    page.press(Keys.PAGE_UP)
    assert page.texts(".where") == ["Entry 1 of 7 · round 1"]
    page.evaluate(
        "[0].map(() => { const i = document.querySelector('input'); i.value = 4; i.dispatchEvent(new Event('input')) })"
    )
    assert page.texts(".where") == ["Entry 4 of 7 · round 1 · taken back"]
    assert (page.texts(".entries em")[4:6], page.texts("li.taken-back b")) == (["ruling", "undo"], ["4"])
    assert (len(page.texts(".series")), page.texts(".map .name")) == (3, ["Mara", "Tobin", "Ox"])
    assert page.evaluate("performance.getEntriesByType('resource').length") == 0


def test_a_players_report_holds_no_secret_and_fits_a_phone(page, fight, tmp_path):
    fight.seat("alice").report(tmp_path / "r.html")
    page.open(tmp_path / "r.html", 360, 1500)
    assert (page.texts(".veil"), len(page.texts(".series"))) == (["numbers hidden"], 2)
    assert ", 97" not in (tmp_path / "r.html").read_text()
    assert ", 97" in fight.report_html()
    assert page.evaluate("[innerWidth, document.documentElement.scrollWidth]") == [360, 360]


def test_two_branches_side_by_side_step_together_while_they_share_entries(page, fight, tmp_path):
    fight.branch(at=2, name="ducked", do=["Tobin: duck"]).report(tmp_path / "r.html", beside=fight)
    page.open(tmp_path / "r.html")
    page.press(Keys.HOME, Keys.RIGHT, Keys.RIGHT, Keys.RIGHT)
    assert [text[:12] for text in page.texts(".where")] == ["Entry 3 of 4", "Entry 2 of 7"]
    assert page.evaluate("new Set([...document.querySelectorAll('.pane')].map(n => n.offsetTop)).size") == 1


def test_names_and_notes_stay_text(page, store, tmp_path):
    fight = cast.started(store, fighters=[{**MARA, "name": HOSTILE, "side": HOSTILE}, OX], players={}, title=HOSTILE)
    fight.do(f"gm: note {HOSTILE}")
    fight.report(tmp_path / "r.html")
    (tmp_path / "chart.html").write_text(fightlog.simulate(fight, runs=2).html())
    for name in ("r.html", "chart.html"):
        page.open(tmp_path / name)
        assert (page.evaluate("document.title"), page.texts("h1"), page.texts("img")) == (HOSTILE, [HOSTILE], [])


def test_the_live_page_follows_a_fight(page, tmp_path):
    with cast.opened(tmp_path / "s") as store, Server(tmp_path / "s", tmp_path) as server:
        fight = cast.started(store)
        page.open(f"{server.url}/watch#fight=pub&token={store.tokens.issue(fight.seat('spectator'))}")
        until(lambda: page.texts("#notice") == ["Live"])
        fight.script("Mara: swing Tobin | attack=6,6 damage=4")
        until(lambda: page.texts(".pool")[1] == "grit6 / 10")
        assert page.texts(".entries span")[2:] == ["Mara: swing Tobin", "Tobin: pass"]


def test_the_live_page_follows_an_adoption(page, tmp_path):
    with cast.opened(tmp_path / "s") as store, Server(tmp_path / "s", tmp_path) as server:
        fight = cast.started(store)
        page.open(f"{server.url}/watch#fight=pub&token={store.tokens.issue(fight.seat('alice'))}")
        until(lambda: page.texts("#notice") == ["Live"])
        fight.branch(name="fixed", do=["gm: damage Mara 3"]).adopt()
        until(lambda: page.texts(".pool")[:1] == ["grit7 / 10"])
        assert "fight=fixed" in page.evaluate("location.hash")


def test_the_verifier_checks_an_export_on_a_phone(page, chromium, store, tmp_path):
    fight = cast.started(store, fighters=[{**MARA, "name": HOSTILE}, TOBIN], players={})
    fight.do(fightlog.Command(HOSTILE, "roll", options={"text": "2d6"}))
    fight.export(tmp_path / "pub.flog")
    (tmp_path / "verifier.html").write_text(verifier_page())
    page.open(tmp_path / "verifier.html", width=390)
    chromium.find_element("id", "receipts").send_keys(fight.signed_receipt())
    chromium.find_element("id", "file").send_keys(str(tmp_path / "pub.flog"))
    until(lambda: page.texts("#rolls li"))
    assert HOSTILE in page.texts("#rolls li")[0]
    assert "signed receipt matches" in page.texts("#findings .ok")[-1]
    assert (page.texts(".failed"), chromium.title) == ([], "Check a fight")
