"""Office's old formats, which LibreOffice turns into the new ones where it is installed."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from functools import cache
from pathlib import Path

from thesaurus_builder.corpus.sources import CorpusFile
from thesaurus_builder.errors import FileError
from thesaurus_builder.files import writing_to
from thesaurus_builder.tables.workbooks import COMPOUND_FILE

MAX_SECONDS = 300

_USUAL_PLACES = (
    "/Applications/LibreOffice.app/Contents/MacOS/soffice",
    r"C:\Program Files\LibreOffice\program\soffice.exe",
)
# LibreOffice would fetch the pictures that a document links to, whatever its security settings.
# So it is left with the means to open only these kinds of address, none of them on a network.
_LOCAL_PROVIDERS = "".join(
    f'<node oor:name="{number}" oor:op="replace">'
    f'<prop oor:name="ServiceName"><value>com.sun.star.ucb.{service}ContentProvider</value></prop>'
    f'<prop oor:name="URLTemplate"><value>{scheme}</value></prop>'
    '<prop oor:name="Arguments"><value/></prop></node>'
    for number, (service, scheme) in enumerate(
        (("File", "file"), ("Package", "vnd.sun.star.pkg"), ("Expand", "vnd.sun.star.expand"))
    )
)
_SETTINGS = f"""<?xml version="1.0"?><oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.ucb.Configuration/ContentProviders/Local/SecondaryKeys">
<node oor:name="Office" oor:op="replace"><node oor:name="ProviderData">{_LOCAL_PROVIDERS}</node>
</node></item><item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="BlockUntrustedRefererLinks"><value>true</value></prop>
<prop oor:name="DisableMacrosExecution"><value>true</value></prop></item></oor:items>"""
_ONE_AT_A_TIME = threading.Lock()  # for each profile


def find_libreoffice() -> str | None:
    return next(filter(None, map(shutil.which, ("soffice", "libreoffice", *_USUAL_PLACES))), None)


def converted(source: CorpusFile, old: str, new: str) -> CorpusFile:
    """`old` and `new` are extensions, without the dot."""
    if not source.data.startswith(COMPOUND_FILE):
        raise FileError(source.name, f"is damaged, or is not a {old} file.")
    program = find_libreoffice()
    if not program:
        problem = f"needs LibreOffice (free, from libreoffice.org). Install it, or save as {new}."
        raise FileError(source.name, f"is in an old format that {problem}")
    with _ONE_AT_A_TIME, tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"document.{old}")
        with writing_to(path.parent):
            path.write_bytes(source.data)
        profile = f"-env:UserInstallation={Path(_profile().name).as_uri()}"
        options = ["--headless", "--norestore", "--convert-to", new, "--outdir", folder]
        # Left to guess, it would read a damaged file as plain text.
        options.append("--infilter=" + ("MS Word 97" if old == "doc" else "MS PowerPoint 97"))
        if not _finishes([program, profile, *options, str(path)]):
            problem = f"takes LibreOffice more than {MAX_SECONDS} seconds. Save it as {new}."
            raise FileError(source.name, problem)
        result = path.with_suffix(f".{new}")
        if not result.exists():
            problem = "is damaged or encrypted, or the installed LibreOffice lacks its part"
            raise FileError(source.name, f"{problem} for {old} files. Save it as {new}.")
        return CorpusFile(source.name, result.read_bytes())


@cache
def _profile() -> tempfile.TemporaryDirectory[str]:
    """Apart from the user's own, which a running LibreOffice has locked. It goes with us."""
    folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    Path(folder.name, "user").mkdir()
    Path(folder.name, "user", "registrymodifications.xcu").write_text(_SETTINGS, encoding="utf-8")
    return folder


def _finishes(command: list[str]) -> bool:
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True
    ) as process:
        try:
            process.wait(MAX_SECONDS)
        except subprocess.TimeoutExpired:
            return False
        finally:
            if process.poll() is None:  # the program that we start starts the real one
                if sys.platform == "win32":
                    process.kill()
                else:
                    os.killpg(process.pid, signal.SIGKILL)
    return True
