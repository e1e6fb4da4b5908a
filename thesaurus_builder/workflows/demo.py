"""The bundled sample."""

from pathlib import Path

from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.project.project import Project
from thesaurus_builder.workflows.build import build


def sample_folder() -> Path:
    """A wheel holds the sample inside the package; a checkout, beside it."""
    package = Path(__file__).parent.parent
    root = package if (package / "vocabularies").is_dir() else package.parent
    return root / "vocabularies" / "accounting"


def demo(project: Path | str = "demo", *, progress: Progress = SILENT) -> Project:
    """Draft a thesaurus from the model-written accounting sample, with no list to help."""
    return build(
        sample_folder() / "documents",
        project,
        progress=progress,
        title="Accounting sample",
        description="Drafted from a model-written accounting handbook.",
    )
