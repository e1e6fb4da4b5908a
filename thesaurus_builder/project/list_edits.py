"""Combining two edits of one list."""


def merge_edits(original: str, ours: str, theirs: str) -> str:
    r"""Our text, without the lines that they removed and with those that they added.

    >>> merge_edits("ash\nelm\n", "ash\nelm\noak\n", "elm\nyew\n")
    'elm\noak\nyew\n'
    """
    before, own, other = set(original.splitlines()), ours.splitlines(), theirs.splitlines()
    removed, known = before.difference(other), before.union(own)
    kept = [line for line in own if line not in removed]
    added = [line for line in other if line not in known]
    return "".join(f"{line}\n" for line in kept + added)
