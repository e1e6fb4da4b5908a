import unicodedata

import pytest

from tests.corpus.samples import PROSE, write
from tests.support import run
from thesaurus_builder import Project, ThesaurusBuilderError
from thesaurus_builder.project.settings import Settings
from thesaurus_builder.project.settings_file import SettingsFile, read_settings


def read(folder, content):
    return read_settings(write(folder, {"thesaurus.toml": content}))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_settings_as_people_type_them(tmp_path, encoding, line_end):
    lines = [
        'Title\xa0= " Börse "',
        "",
        '  language="DE_ch"  ',
        "max-terms = 9",
        'terms = "a.txt "',
    ]
    text = unicodedata.normalize("NFC" if encoding == "cp1252" else "NFD", line_end.join(lines))
    assert read(tmp_path, text.encode(encoding)) == Settings(
        title="Börse", language="de-CH", max_terms=9, terms=tmp_path / "a.txt"
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('langauge = "de"', "no setting “langauge”. Did you mean “language”"),
        ('strict = "perhaps"', "“strict” must be true or false"),
        ("max_terms = true", "“max_terms” must be a whole number"),
        ("title = 2025", "“title” must be text in quotes"),
        ("max_terms = 1000000", "“max_terms” must be from 1 to 200,000"),
        ('title = "a"\nTitle = "b"', "“title” is given twice"),
        ('language = "Deutsch"', "“deutsch” is not a language code"),
        ('base_iri = "my terms"', "must be a whole address"),
        ('scheme = "sentence"', "sentence"),
        ('terms = "C:\\terms.txt"', "with / instead of"),
        ("\ntitle = Assets", "line 2"),
        ("title = " + "[" * 5000, "Write name ="),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_setting_is_named(tmp_path, content, message):
    with pytest.raises(ThesaurusBuilderError, match=f"thesaurus.toml: .*{message}"):
        read(tmp_path, content)


def test_a_change_keeps_the_user_s_comments_and_spelling(tmp_path):
    settings = read(tmp_path, '# ours\nMax-Terms = 9  # few\nlicense = "x"\n')
    SettingsFile(tmp_path).write(settings.changed({"max_terms": 7, "licence": "y"}, tmp_path))
    text = (tmp_path / "thesaurus.toml").read_text()
    assert text.startswith('# ours\nMax-Terms = 7  # few\nlicense = "y"\n# Where this file was')


@pytest.mark.parametrize(
    "name", ["cafe\u0301", "two  spaces ", "it's #1 100%", "資料", "\udce9", "~a"]
)
def test_any_folder_name_is_found_again(tmp_path, name):
    settings = Settings(corpus=(tmp_path / name,))
    SettingsFile(tmp_path).write(settings)
    assert read_settings(tmp_path) == settings


def test_a_bare_locale_and_odd_folder_names_give_the_same_draft(tmp_path):
    bare = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    exports = []
    for name, locale in [("plain", {}), ("Bu\u0308ro #1 [é] 100%?", bare)]:
        files = {"données/é.txt": "\n".join(PROSE), "liste é": "café\nbook value\nasset"}
        folder = write(tmp_path / name, files)
        options = "--project", folder / "pröject", "--terms", folder / "liste é", "--no-model"
        assert run("build", folder / "données", *options, **locale).returncode == 0
        project = Project.open(folder / "pröject")
        assert project.settings.corpus == (folder / "données",)
        exports.append({path.name: path.read_bytes() for path in project.exports.iterdir()})
    assert exports[0] == exports[1]
