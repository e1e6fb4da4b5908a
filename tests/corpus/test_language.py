import pytest

from tests.corpus.samples import PROSE, write
from tests.support import run, shared
from thesaurus_builder.corpus.documents import Document, Paragraph
from thesaurus_builder.corpus.reading import read_corpus
from thesaurus_builder.language.detection import language_warning

GERMAN = (
    "Die Abschreibung verteilt die Kosten einer Anlage auf die Jahre, in denen sie genutzt wird. "
    "Der Buchwert ist der Betrag, mit dem sie in der Bilanz steht, und er sinkt mit der Zeit."
)


def corpus(*texts):
    return [Document(f"{n}.txt", (Paragraph(text),)) for n, text in enumerate(texts)]


@pytest.mark.parametrize(
    ("name", "language"),
    [("aeronautics", "en"), ("dressage", "en"), ("news-de", "de"), ("wind-fr", "fr")],
)
def test_real_corpora_are_recognised(name, language):
    documents = read_corpus([shared(f"data/{name}/corpus")]).documents
    assert language_warning(documents, f"{language}-CH") is None
    for other in {"en", "de", "fr", "es"} - {language}:
        assert f"--language {language}." in language_warning(documents, other)


def test_a_minority_in_another_language_is_named():
    warning = language_warning(corpus(*PROSE, GERMAN), "en")
    assert "25% of the documents, such as 3.txt, seem to be in German" in warning


def test_languages_that_are_not_listed():
    russian = corpus("Амортизация распределяет стоимость актива по годам службы. " * 100)
    assert "do not seem to be prose in English" in language_warning(russian, "en")
    assert language_warning(russian, "ru") is None
    assert "--language en" in language_warning(corpus(*PROSE), "ru")


def test_the_command_warns_and_goes_on(tmp_path):
    write(tmp_path, {"a.txt": GERMAN, "terms.txt": "Buchwert"})
    result = run("build", "a.txt", "--project=p", "--terms=terms.txt", "--no-model", cwd=tmp_path)
    assert result.returncode == 0 and "seem to be in German" in result.stderr
