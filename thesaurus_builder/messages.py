"""Messages that the terminal and the page word differently."""

from collections.abc import Iterable


class Message(str):
    """As a string it is the wording for the terminal and the library; `on_page` is the page's.

    `+`, `joined` and `str(error)` keep both wordings. An f-string keeps only the terminal's.

    >>> message = "No terms. " + Message("Give --terms.", "Choose a term list.")
    >>> message, on_page(message)
    ('No terms. Give --terms.', 'No terms. Choose a term list.')
    """

    on_page: str

    def __new__(cls, in_terminal: str, on_page: str) -> "Message":
        message = super().__new__(cls, in_terminal)
        message.on_page = on_page
        return message

    def __add__(self, other: str) -> "Message":
        return joined([self, other])

    def __radd__(self, other: str) -> "Message":
        return joined([other, self])

    def __str__(self) -> str:
        return self

    def __reduce__(self) -> tuple[type["Message"], tuple[str, str]]:
        return Message, (str.__str__(self), self.on_page)


def on_page(text: str) -> str:
    return text.on_page if isinstance(text, Message) else text


def joined(parts: Iterable[str], separator: str = "") -> Message:
    parts = list(parts)
    return Message(separator.join(parts), separator.join(map(on_page, parts)))
