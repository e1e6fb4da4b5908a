"""The keyboard path in Firefox, driven through Marionette, from the outline to a release."""

import pytest
from marionette_driver import Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette
from rdflib import SKOS, Graph

from tests.support import program
from tests.web.test_slow_server import DELAY_ANSWERS

IS_IDLE = """const done = arguments[0];
requestAnimationFrame(() => setTimeout(() => done(document.body.ariaBusy === "false")));"""
NO_NETWORK = {"network.dns.disabled": True, "network.proxy.type": 0}


class Typist:
    def __init__(self, firefox):
        self.firefox = firefox

    def wait(self):
        Wait(self.firefox, timeout=120).until(lambda f: f.execute_async_script(IS_IDLE))

    def rattle(self, keys):
        """Without waiting between the keys."""
        actions = self.firefox.actions.sequence("key", "keyboard")
        for key in keys:
            if key.isupper():
                actions.key_down(Keys.SHIFT).send_keys(key).key_up(Keys.SHIFT)
            else:
                actions.send_keys(key)
        actions.perform()
        self.wait()

    def press(self, *bursts):
        for burst in bursts:
            self.rattle(burst)

    def activate(self, name):
        for _ in range(50):
            if self.firefox.get_active_element().text == name:
                return self.press(Keys.RETURN)
            self.press(Keys.TAB)
        raise AssertionError(f"Tab never reaches {name}")

    def text(self, selector):
        return self.firefox.find_element("css selector", selector).text


@pytest.fixture
def typist(fixed_draft, address, tmp_path):
    firefox = Marionette(
        bin=program("firefox-esr"),
        app="fxdesktop",
        port=0,
        headless=True,
        prefs=NO_NETWORK,
        gecko_log=str(tmp_path / "firefox.log"),
    )
    try:
        firefox.start_session()
        firefox.set_window_rect(width=1280, height=880)
        firefox.navigate(address)
        (typist := Typist(firefox)).wait()
        yield typist
    finally:
        firefox.instance.close(clean=True)
        firefox.cleanup()


def test_from_the_outline_to_a_release_by_keyboard(typist, project):
    enter, down = Keys.RETURN, Keys.ARROW_DOWN
    typist.press("j", "n", "costs" + enter, "a")
    assert typist.text(".title h2") == "bank"
    typist.press("6", "m", "income" + enter, "b", down + down + " ", enter)
    assert typist.text(".title h2") == "depreciation"
    typist.press("L", " ", "j", " ", "X", enter)
    assert "Rejected 2 items" in typist.text("#notice")
    typist.press("/", "loss" + enter, "x", "/", Keys.BACK_SPACE + "profit" + enter, "v")
    assert "Moved “loss” under “profit”" in typist.text("#notice")

    typist.press("B", "/", "tax" + enter, "B")
    typist.firefox.execute_script(f"({DELAY_ANSWERS})(300)", sandbox=None)
    typist.rattle("arzamincome" + enter)

    typist.press("C", "h", "1", "V")
    typist.activate("Set the base IRI…")
    typist.press("https://example.com/terms/" + enter, "r", "1.0" + enter)
    graph = Graph().parse(project.folder / "releases/1.0/thesaurus.ttl")

    def named(pairs):
        return {tuple(str(graph.value(end, SKOS.prefLabel)) for end in pair) for pair in pairs}

    assert named(graph.subject_objects(SKOS.broader)) == {
        *(("bank", "income"), ("current asset", "asset"), ("cash", "current asset")),
        *(("loss", "profit"), ("tax", "costs"), ("depreciation", "costs"), ("profit", "income")),
    }
    assert set(map(str, graph.objects(None, SKOS.altLabel))) == {"expense", "money"}
    assert ("bank", "cash") in named(graph.subject_objects(SKOS.related))
