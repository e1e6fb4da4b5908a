"""The ways in which a column's values show a hierarchy, whatever its heading."""

import re
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from itertools import pairwise

from thesaurus_builder.tables import Column

_NO_LINK = re.compile(
    r"(?i)|[-–—/?]+|-1|0+|none|null|nil|n/?a|nan|root|top|total"
    r"|\(?top[ -]\w+\)?|\\N|\S*owl[#:]Thing"
)
_CLEAR_SEPARATORS = (" > ", ">>", "->", "→", "»", "›", "::", "\\", ">")
_PLAIN_SEPARATORS = (" / ", "|", "/", ";", ":")
_SEGMENT = re.compile(r"[-./:_ ]")
_DECIMAL_CLASS = re.compile(r"\d{3}(\.\d*[1-9])?")  # as Dewey's
_EIGHT_DIGITS = re.compile(r"(\d{7,8})(-\d)?")  # A spreadsheet drops a leading zero.
_MARGIN = re.compile(r"(?:[.\-–—·*>+] ?)*")


def means_no_link(value: str) -> bool:
    """What people put for the parent of a top concept."""
    return bool(_NO_LINK.fullmatch(value))


def referring_share(column: Column, keys: Container[str]) -> float:
    """Of the cells that could be links, the share that name one of `keys`, or a list of them."""
    links = [value for value in column.sample if value in keys or not means_no_link(value)]
    found = sum(
        value in keys or all(part.strip() in keys for part in re.split(r"[|;,\n]", value))
        for value in links
    )
    return found / max(len(links), 1)


def parents_by(column: Column, key: Column) -> dict[str, list[str]] | None:
    """Each key's parents, if `column` can be those: it has tops, and leads round in no circle."""
    parents: dict[str, list[str]] = {}
    for own, cell in zip(key.values, column.values, strict=True):
        named = [cell] if cell in key.distinct else [x.strip() for x in re.split(r"[|;,\n]", cell)]
        parents.setdefault(own, []).extend(x for x in named if x in key.distinct and x != own)
    itself = sum(own == cell != "" for own, cell in zip(key.values, column.values, strict=True))
    has_tops = any(cell not in key.distinct for cell in column.values)
    if itself > (0.1 if has_tops else 0.5) * len(key.values) or not any(parents.values()):
        return None
    waiting = Counter(parent for each in parents.values() for parent in each)
    done = [own for own in parents if not waiting[own]]
    for own in done:
        for parent in parents[own]:
            waiting[parent] -= 1
            if not waiting[parent]:
                done.append(parent)
    return parents if len(done) == len(parents) else None


def depths_from_numbers(values: Sequence[str]) -> list[int] | None:
    """From a column that counts levels: it starts at the top, and never skips one going down."""
    found = [re.fullmatch(r"(?i)(?:l|level |tier )?(\d{1,3})", value) for value in values]
    numbers = [int(each[1]) for each in found if each]
    if len(numbers) < len(values) or not numbers:
        return None
    return _as_outline([number - numbers[0] for number in numbers])


def depths_from_indents(indents: Sequence[int]) -> list[int] | None:
    """Stray spaces before some cells are no outline: its steps are even, and two spaces or more."""
    steps = [indent - indents[0] for indent in indents]
    unit = min(filter(None, steps), default=0)
    if unit < 2 or any(step % unit for step in steps):
        return None
    return _as_outline([step // unit for step in steps])


def margin_of(term: str) -> str:
    """The dots or dashes that indent a term, as in "-- Canoes"."""
    found = _MARGIN.match(term)
    return found[0] if found and len(found[0]) < len(term) else ""


def depths_from_margins(terms: Sequence[str]) -> list[int] | None:
    marks = [len(margin_of(term).replace(" ", "")) for term in terms]
    if sum(map(bool, marks)) < max(0.3 * len(marks), 2):
        return None
    return depths_from_indents([2 * mark for mark in marks])


def rows_above(depths: Sequence[int]) -> list[list[int]]:
    """The parent of each row of an outline, if it has one."""
    path: list[int] = []
    rows = []
    for at, depth in enumerate(depths):
        del path[depth:]
        rows.append(path[-1:])
        path.append(at)
    return rows


def _as_outline(depths: list[int]) -> list[int] | None:
    is_outline = min(depths) == 0 < max(depths) and all(b <= a + 1 for a, b in pairwise(depths))
    return depths if is_outline else None


def steps_of(path: str, separator: str) -> list[str]:
    return [step for part in path.split(separator) if (step := part.strip())]


def path_separator(column: Column, *, is_expected: bool = False) -> str:
    """That of paths such as "A > B". A slash counts only where the paths' parents are listed."""
    for separator in (*_CLEAR_SEPARATORS, *_PLAIN_SEPARATORS):
        values, least = (column.filled, 0.0) if is_expected else (column.sample, 0.2)
        if sum(separator in value for value in values) <= least * len(values):
            continue
        paths = {tuple(steps_of(value, separator)) for value in column.distinct}
        long = [path for path in paths if len(path) > 1]
        tops = {path[:1] for path in long} if len(long) == len(paths) > 2 else set()
        listed = sum(
            path[:-1] in paths or (path[:-1] in tops and len(tops) < len(long) / 2) for path in long
        )
        shared = len({path[0] for path in long}) < len(long)
        if separator in _CLEAR_SEPARATORS:
            fits = listed or shared or (separator == " > " and len(long) == len(paths))
        else:
            fits = listed >= 0.8 * len(long) or (
                separator == " / " and shared and len(long) > 0.8 * len(paths)
            )
        if long and (fits or is_expected):
            return separator
    return ""


def parent_codes(codes: Sequence[str], *, is_stated: bool = False) -> dict[str, str]:
    """Each code's parent, for numbering such as 1.2.3, 11 111 1111, or 1000 1100 1110."""
    codes = list(dict.fromkeys(filter(None, codes)))
    digits = [code for code in codes if code[0].isdigit()]
    if codes and len(codes[0]) == 1 and codes[0].isalpha() and (below := parent_codes(digits)):
        return below | _sections(codes, below)
    if all(map(_EIGHT_DIGITS.fullmatch, codes)) and any(code[7:8].isdigit() for code in codes):
        return _by_eight_digits(codes, is_stated)
    parts = {code: tuple(filter(None, _SEGMENT.split(code))) for code in codes}
    plain = {code: tuple("".join(each)) for code, each in parts.items()}
    if any(len(each) > 1 for each in parts.values()):
        if all(_DECIMAL_CLASS.fullmatch(code) for code in codes) and any(
            c[-1] == "0" for c in codes
        ):
            return _by_prefix({code: _without_zeros(each) for code, each in plain.items()}, True)
        # 1.0 heads 1.1, and 01.02.00 heads 01.02.01.
        found = _by_prefix({code: _without_zeros(each) for code, each in parts.items()}, is_stated)
        if found or len({len(each) for each in parts.values()}) == 1:
            return found
    stem = codes[0].rstrip("0123456789") if codes else ""  # as the C of C1, C2
    digits = [code.removeprefix(stem) for code in codes]
    numbers = [int(each) for each in digits if each.isdecimal() and len(each) < 19]
    if len(set(map(len, plain.values()))) > 1:
        found = _by_prefix(plain, is_stated)
        if (
            is_stated
            or len(numbers) < len(codes)
            or any(each[:1] == "0" != each for each in digits)
        ):
            return found
        # Serial numbers begin with one another too, but count upwards or leave few gaps.
        is_dense = len(numbers) > 0.5 * (max(numbers) - min(numbers))
        is_shown = numbers != sorted(numbers) or _is_deep(found)
        return found if codes == sorted(codes) and is_shown and not is_dense else {}
    if not is_stated and (len(numbers) < 4 or max(numbers) - min(numbers) < 5 * len(numbers)):
        return {}
    found = _by_prefix({code: _without_zeros(each) for code, each in plain.items()}, is_stated)
    return found if is_stated or _is_deep(found) else {}


def _by_eight_digits(codes: list[str], is_stated: bool) -> dict[str, str]:
    """Two digits are the top level. CPV adds one a level, and a check digit; UNSPSC adds two."""
    numbers = {code: code.partition("-")[0].zfill(8) for code in codes}
    values = list(map(int, numbers.values()))
    if not is_stated and max(values) - min(values) < 5 * len(values):  # serial numbers
        return {}
    is_cpv = all("-" in code for code in codes)
    with_inner_zero = sum("0" in number[2:].rstrip("0") for number in numbers.values())
    step = 2 if not is_cpv and with_inner_zero > 0.05 * len(codes) else 1
    keys = {
        code: _without_zeros((number[:2], *(number[at : at + step] for at in range(2, 8, step))))
        for code, number in numbers.items()
    }
    found = _by_prefix(keys, is_stated or is_cpv)
    return found if is_stated or is_cpv or _is_deep(found) else {}


def _is_deep(parents: Mapping[str, str]) -> bool:
    return any(parent in parents for parent in parents.values())


def _sections(codes: list[str], placed: Container[str]) -> dict[str, str]:
    """In statistical classifications, a letter heads the numbers that follow it."""
    section, parents = codes[0], {}
    for code in codes:
        if code.isalpha():
            section = code
        elif code not in placed:
            parents[code] = section
    return parents


def _without_zeros(parts: tuple[str, ...]) -> tuple[str, ...]:
    while len(parts) > 1 and not parts[-1].strip("0"):
        parts = parts[:-1]
    return parts


def _by_prefix(keys: Mapping[str, tuple[str, ...]], is_stated: bool) -> dict[str, str]:
    codes = {key: code for code, key in keys.items()}
    shortest, parents = min(map(len, codes), default=0), {}
    for code, key in keys.items():
        prefixes = (key[:length] for length in range(min(len(key) - 1, 60), 0, -1))
        if parent := next((codes[prefix] for prefix in prefixes if prefix in codes), None):
            parents[code] = parent
    longer = sum(len(key) > shortest for key in keys.values())
    return parents if is_stated or len(parents) >= 0.9 * longer else {}
