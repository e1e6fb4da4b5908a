"""report.html, in Chromium."""

from playwright.sync_api import expect

from thesaurus_builder import Project
from thesaurus_builder.workflows.exports import write_exports

MARKUP = "</script><img src=x onerror=alert(1)> {{ 7 }}"


def test_a_reader_searches_follows_links_and_browses(page, sample_draft):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address := (sample_draft.exports / "report.html").as_uri())
    page.get_by_role("searchbox").fill("gaap")
    expect(page.locator("#terms")).to_contain_text("GAAP USE generally accepted")
    page.get_by_role("searchbox").fill("asset intangible")
    page.keyboard.press("Enter")
    entry = page.locator("#entry")
    expect(entry).to_contain_text("“asset” is the head of “intangible asset”")
    expect(entry).to_contain_text("unreviewed")
    entry.locator("dl").get_by_role("link", name="Assets", exact=True).click()
    expect(entry.locator("h2")).to_have_text("Assets")
    page.go_back()
    expect(entry.locator("h2")).to_have_text("intangible asset")

    thesaurus = sample_draft.thesaurus()
    page.get_by_role("searchbox").fill("")
    page.locator(".unplaced > summary").click()
    expect(page.locator("#terms a")).to_have_count(len(thesaurus.top_concepts()))
    page.get_by_label("A to Z").check()
    expect(page.locator("#terms a")).to_have_count(len(thesaurus.concepts))
    assert requests == [address]


def test_it_opens_on_the_outline_and_shows_where_a_term_stands(page, sample_draft):
    thesaurus = sample_draft.thesaurus()
    tops = [c for c in thesaurus.top_concepts() if thesaurus.narrower(c)]
    page.goto((sample_draft.exports / "report.html").as_uri())
    assert set(page.locator("#terms a").all_inner_texts()) == set(map(thesaurus.name, tops))
    expect(page.locator("#overview b")).to_have_count(len(tops))
    unplaced = len(thesaurus.top_concepts()) - len(tops)
    expect(page.locator(".unplaced > summary")).to_have_text(f"Unplaced{unplaced}")

    term = page.locator("#overview p > a").first
    name, top = term.inner_text(), page.locator("#overview b").first.inner_text()
    term.click()
    expect(page.locator("#entry .path")).to_have_text(f"Outline › {top}")
    expect(page.locator("#terms [aria-current]")).to_have_text(name)
    expect(page.locator("#terms [aria-current]")).to_be_visible()
    page.get_by_role("link", name="Outline", exact=True).click()
    expect(page.locator("#overview")).to_be_visible()


def test_a_top_concept_counts_its_whole_branch(page, sample_draft):
    thesaurus = sample_draft.thesaurus()
    tops = [c for c in thesaurus.top_concepts() if thesaurus.narrower(c)]
    assert any(len(thesaurus.descendants(c)) > len(thesaurus.narrower(c)) for c in tops)
    page.goto((sample_draft.exports / "report.html").as_uri())
    assert set(page.locator(".top > summary").all_text_contents()) == {
        f"{thesaurus.name(top)}{len(thesaurus.descendants(top))}" for top in tops
    }


def test_users_text_stays_text(page, draft):
    project = draft(f"A bond and {MARKUP}. " * 4, terms=["bond", MARKUP], title=MARKUP)
    page.goto((project.exports / "report.html").as_uri())
    page.get_by_role("searchbox").fill("script")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(MARKUP)
    expect(page.locator("#entry h2")).to_have_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)


def test_a_draft_made_without_the_model_says_so_whatever_the_settings_say_later(
    draft, sample_draft
):
    said = "made without the model of word meanings"
    assert said not in (sample_draft.exports / "report.html").read_text(encoding="utf-8")
    project = draft("Cash is an asset.", terms=["cash", "asset"])
    report, settings = project.exports / "report.html", project.folder / "thesaurus.toml"
    assert said in report.read_text(encoding="utf-8")
    settings.write_text(settings.read_text().replace("use_model = false", "use_model = true"))
    report.unlink()
    write_exports(Project.open(project.folder))
    assert said in report.read_text(encoding="utf-8")
