"""Every mention of an option, a command, a setting or an internal id, as each interface words it.

The rest of the library refers to these, and names no option or screen itself:
`raise ThesaurusBuilderError("These cannot be read. " + advice.SKIP_UNREADABLE)`.
"""

from pathlib import Path

from thesaurus_builder.messages import Message

SETTING_LABELS = {
    "title": "Title",
    "base_iri": "Base IRI",
    "description": "Description",
    "creator": "Creator",
    "publisher": "Publisher",
    "licence": "Licence",
    "language": "Language",
    "max_terms": "Number of terms",
    "plural": "Plural terms",
    "use_model": "Term vectors",
    "deduplicate": "Set aside repeated text",
    "strict": "Strict reading",
    "columns": "Columns",
    "scheme": "Scheme",
    "linkage": "Linkage",
    "min_support": "Least support",
}


def setting(name: str) -> Message:
    """A setting's name, in quotation marks."""
    return Message(f"“{name}”", f"“{SETTING_LABELS.get(name, name)}”")


def _change(name: str, to: str) -> str:
    return f"set “{SETTING_LABELS[name]}” to {to} under Settings"


def internal_id(identifier: str) -> Message:
    """With a space before it. The page shows no ids, so there it is left out."""
    return Message(f" {identifier}", "")


# Building

SKIP_UNREADABLE = Message(
    "With --no-strict, such files are skipped.", f"To skip such files, {_change('strict', 'No')}."
)
KEEP_REPEATS = Message(
    "--no-deduplicate keeps them", f"to keep them, {_change('deduplicate', 'No')}"
)
GIVE_TERMS = Message("a list of terms with --terms", "a term list under Build")
USE_EXTEND = Message(
    "a thesaurus file goes with --extend", "a thesaurus file goes under “Thesaurus to extend”"
)
CHECK_LANGUAGE = Message("Check --language.", "Check “Language” under Settings.")
DOCUMENTS_LANGUAGE = Message(
    "Use a thesaurus in the documents' language, or state that language with --language.",
    CHECK_LANGUAGE.on_page,
)
FIND_DOCUMENTS = Message(
    "If the documents have moved, name their new place to build.",
    "If the documents have moved, remove them under Build and add them again.",
)
USE_LESS_MEMORY = Message("try --workers 1", "close other programs, and build again")
WITHOUT_DOWNLOAD = Message(
    "Try again, or give a folder with a copy of it as --model DIR, "
    "or go on with --no-model for a weaker draft.",
    f"Try again, or {_change('use_model', 'No')} for a weaker draft.",
)


def name_text_column(column: str) -> str:
    """In one wording, since it is stored with a build and shown by both interfaces."""
    example = f"“documents: {column}=text”"
    return f"Name the column of text in the option or setting “columns”, as in {example}."


def build_in(language: str) -> Message:
    return Message(
        f"build again with --language {language}",
        f"{_change('language', language)}, and build again",
    )


def make_project(folder: Path) -> Message:
    return Message(
        f"Make one with: thesaurus-builder build DOCUMENTS --project {folder}",
        "Load the page again to make one.",
    )


def make_draft(folder: Path) -> Message:
    return Message(
        f"Make one with: thesaurus-builder build --project {folder}", "Make one under Build."
    )


# The assistant

CONNECT_ASSISTANT = Message(
    "Connect one with: thesaurus-builder build --assistant URL", "Connect one under Assistant."
)
AGREE_TO_SEND = Message(
    "To agree, add --send-passages (in a script, send_passages=True).", "Agree to that first."
)
ADD_LANGUAGE = Message(
    "Add one with --language, as in en,fr.", "Add one to “Language” under Settings, as in en,fr."
)
NAME_ASSISTANT_MODEL = Message(
    "Choose one with --assistant-model NAME.", "Enter one as “Model” under Assistant."
)


# Reading and writing thesauri

CHOOSE_LANGUAGE = Message("Choose with --language.", CHECK_LANGUAGE.on_page)
GIVE_CONTEXT = Message(
    "Save a copy and give it with --context FILE.", "Use the thesaurus as Turtle or RDF/XML."
)
NAME_FORMAT = Message("Name its format.", "Save it as one of those.")
SYNONYMS_OR_TERMS = Message(
    "Say which, with --from solr or --from outline.",
    "If they are synonyms, name the file synonyms.txt. If not, save it as a workbook.",
)
CONVERT_FIRST = Message(
    " That is an option of `convert`: convert it to Turtle, and extend the result.", ""
)
OPEN_COLUMNS = "Under Build, choose the file again, or “Columns…” beside it."
RESTATE_COLUMNS = Message("Correct --columns.", "Choose again what each column holds.")
TAG_LABELS = Message(
    "check --fix --language CODE tags them", "tag them in the thesaurus that they came from"
)
OTHER_TABLE = Message(
    "give --format concepts (to convert, --to concepts)", "choose “A row per concept”"
)
FOR_TEMATRES = Message(
    "give --format tematres (to convert, --to tematres)", "choose “SKOS for TemaTres”"
)
ONLY_ACCEPTED = Message(
    "To leave them out, export a project with --only-accepted.",
    "To leave them out, tick “Only what has been accepted”.",
)


def state_columns(*examples: str) -> Message:
    """Each example is a statement such as `Name=term`."""
    options = (f"--columns '{each}'" if '"' in each else f'--columns "{each}"' for each in examples)
    return Message(
        f"Say how to read it, as in {' or '.join(options)}.",
        f"Say what each column holds. {OPEN_COLUMNS}",
    )


def give_agent(role: str) -> Message:
    return Message(
        f"a “{role}”, as Name <https://its.site>",
        f"a “{SETTING_LABELS[role]}” under Settings, as Name <https://its.site>",
    )


# Reviewing and releasing

SKIP_BAD_ROWS = Message(
    "Correct these rows, or take the others with --skip-bad-rows.",
    "Correct these rows, or choose the sheet again to take the others.",
)
NAME_REVIEWER = Message(
    "Say whose answers these are, with --reviewer NAME.", "Say whose answers these are."
)
SET_BASE_IRI = Message(
    "Set base_iri, in the settings (thesaurus.toml), to an address of your own.",
    "Set it to a web address of your own.",
)
IMPORT_MATCHES = (
    "choose “Take in its answers” under Compare on the page, "
    "or run: thesaurus-builder matches import FILE --project DIR"
)
"""For a workbook, which may be read far from either interface."""


def keep_base_iri(released: str) -> Message:
    return Message(
        f"Keep base_iri in thesaurus.toml as {released}",
        f"Keep “Base IRI” under Settings as {released}",
    )


def document_ids(lead: str, ids: str) -> Message:
    return Message(f" {lead} {ids}.", "")
