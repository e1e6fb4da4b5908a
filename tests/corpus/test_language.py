"""Text in another language is left out, and nothing else is. The samples are model-written."""

import json
import random

import pytest

from tests.corpus.samples import PROSE, read, write
from tests.support import run, shared
from thesaurus_builder import ThesaurusBuilderError, build
from thesaurus_builder.corpus import contents
from thesaurus_builder.corpus.detection import foreign_text, foreign_texts, language_name
from thesaurus_builder.corpus.reading import read_corpus

GERMAN = (
    "Die Abschreibung verteilt die Kosten einer Anlage auf die Jahre, in denen sie genutzt wird. "
    "Der Buchwert ist der Betrag, mit dem sie in der Bilanz steht, und er sinkt mit der Zeit."
)
FRENCH = (
    "Le compte de résultat est un document qui présente les charges et les produits. Dans une "
    "société, le compte de résultat est établi pour chaque exercice, et il est remis avec le bilan."
)
FOREIGN = {
    "German": GERMAN,
    "French": FRENCH,
    "Spanish": "El balance es un informe que muestra los bienes de una empresa y sus deudas. Se "
    "prepara para cada año, y se entrega con la cuenta de resultados por el contable.",
    "Dutch": "De balans is een overzicht van de bezittingen en de schulden. Het wordt voor elk "
    "jaar opgesteld door de boekhouder, die ook de cijfers op fouten controleert.",
    "Polish": "Bilans jest to zestawienie, które pokazuje majątek oraz długi firmy. Sporządza się "
    "go na koniec roku, a dane są sprawdzane przez księgowego lub przez biegłego.",
    "Finnish": "Tase on laskelma, joka kertoo yrityksen varat ja velat. Se laaditaan kerran "
    "vuodessa, mutta myös useammin, jos omistajat tai pankki sitä vaativat, ja se on julkinen.",
    "Cyrillic script": "Амортизация распределяет стоимость актива по годам службы. " * 2,
    "Chinese or Japanese script": "资产负债表反映企业在某一特定日期的财务状况。" * 4,
}
ENGLISH = {
    "abstract": "simple shear flow past a flat plate in an incompressible fluid of small viscosity "
    ". van dyke et al. gave per se non linear terms, plus a die cast model, de laval nozzle .",
    "dishes": "crème de la crème\npot au feu\ncoq au vin\nà la carte\nfleur de sel\nfruits de mer\n"
    "café au lait\nbœuf en croûte\nplat du jour\npetits pois aux lardons\nsel et poivre",
    "latin": "musculus flexor digitorum\nvena cava inferior\nos coxae\nin situ\nper os\n" * 9,
    "codes": "DE ES EL IT SE ET DA NE DIE DER UND EST\nNa Se Er Te Ne Al In Be As At Si La " * 3,
    "table": "\n".join(f"site {n} 12.5 na na se 0.3 ne {n * 7}" for n in range(40)),
    "symbols": "α β γ δ = λ μ + σ τ ω " * 30,
    "bilingual glossary": "balance sheet баланс\nincome statement отчёт о прибылях\n" * 20,
    "short": "Il est une fois qui que.",
    "quotation": "\n".join([*PROSE, *PROSE, FRENCH]),
}


@pytest.mark.parametrize("name", FOREIGN)
def test_prose_in_another_language_is_recognised(name):
    found = foreign_text([FOREIGN[name]], "en-GB")
    assert (language_name(found.language), found.paragraphs) == (name, None)


@pytest.mark.parametrize("name", ENGLISH)
def test_what_is_not_foreign_prose_is_kept(name):
    assert foreign_text(ENGLISH[name].split("\n"), "en") is None
    assert foreign_text([ENGLISH[name].replace("\n", " ")], "en") is None


def test_a_language_that_is_not_listed_is_told_only_from_english():
    assert [foreign_text([text], "ru") for text in FOREIGN.values()] == [None] * len(FOREIGN)
    assert foreign_text(PROSE, "ru").language == "en"


@pytest.mark.parametrize(
    ("name", "language"),
    [
        *((name, "en") for name in ("aeronautics", "dressage", "handbook", "wind")),
        *(("news-de", "de"), ("wind-fr", "fr")),
    ],
)
def test_real_corpora_are_kept_in_their_language_and_refused_in_another(name, language):
    corpus = [shared(f"data/{name}/corpus")]
    assert not any(one.foreign for one in read_corpus(corpus, f"{language}-CH").summaries)
    with pytest.raises(ThesaurusBuilderError, match=f"--language {language}"):
        read_corpus(corpus, "de" if language == "en" else "en", if_wrong_language="stop")


def test_a_french_report_gives_no_terms_and_is_listed_by_every_build(tmp_path, monkeypatch):
    monkeypatch.setattr(contents, "WORTH_KEEPING", 0)
    files = {f"{n}.txt": f"{text} " * 4 for n, text in enumerate(PROSE)}
    write(tmp_path / "c", files | {"rapport.txt": f"{FRENCH}\n" * 6})
    for _ in "read", "recalled":
        project = build(tmp_path / "c", tmp_path / "p", use_model=False)
        assert project.set_aside == [("rapport.txt", "seems to be in French.")]
        assert "book value" in project.vocabulary.labels
        assert not {word for x in project.vocabulary.labels for word in x.split()} & {
            *("compte", "résultat", "bilan", "société")
        }


def test_of_a_bilingual_document_the_part_in_the_language_is_kept(tmp_path):
    text = "\n\n".join([PROSE[0], FRENCH, PROSE[1], FRENCH + " Fin."])
    reading = read(tmp_path, {"a.txt": text}, if_wrong_language="stop", deduplicate=True)
    assert [p.text for p in reading.documents[0].paragraphs] == PROSE[:2]
    assert reading.set_aside == [("a.txt", "has 2 paragraphs in French. The rest is counted.")]


def test_titles_too_short_to_tell_are_judged_together(tmp_path):
    words = (GERMAN + " ").split(" ") * 3
    lines = (json.dumps({"text": " ".join(words[n : n + 6])}) for n in range(0, 90, 6))
    with pytest.raises(ThesaurusBuilderError, match="seems to be in German"):
        read(tmp_path, {"titles.jsonl": "\n".join(lines)}, if_wrong_language="stop")


def test_a_corpus_in_another_language_stops_the_build_unless_terms_are_given(tmp_path):
    write(tmp_path, {"a.txt": GERMAN, "terms.txt": "Buchwert"})
    result = run("build", "a.txt", "--project=p", "--no-model", cwd=tmp_path)
    assert result.returncode == 2 and "build again with --language de." in result.stderr
    assert not (tmp_path / "p/exports").exists()
    project = build(
        tmp_path / "a.txt", tmp_path / "p", terms=tmp_path / "terms.txt", use_model=False
    )
    assert project.vocabulary.terms[0].frequency == 1


def test_documents_taken_together_are_as_foreign_as_each_alone():
    words = "le est une dans pour il sur the cash of bilan être pourtant Ελλάδα".split()
    chance = random.Random(0)
    documents = [
        [" ".join(chance.choices(some, k=30)) for _ in range(chance.randint(1, 3))]
        for some in (chance.sample(words, chance.randint(1, 6)) for _ in range(300))
    ]
    expected = [foreign_text(paragraphs, "en") for paragraphs in documents]
    assert 20 < sum(map(bool, expected)) < 280
    assert foreign_texts(documents, "en") == expected
