"""What a request holds, checked against the model that its handler declares."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Annotated, Any, TypeVar, get_type_hints

from pydantic import BaseModel, Field, ValidationError, model_validator

from thesaurus_builder.errors import ThesaurusBuilderError

Count = Annotated[int, Field(ge=0, lt=10**9)]
T = TypeVar("T")


class Params(BaseModel):
    """A query, or the JSON object that was posted. Names that are not declared are ignored."""

    reviewer: str

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, values: object) -> object:
        """A form sends the fields that were left empty too."""
        if not isinstance(values, dict):
            return values
        return {name: value for name, value in values.items() if value not in ("", None)}


class EditParams(Params):
    comment: str = ""


class MalformedRequestError(ThesaurusBuilderError):
    """`field` is for whoever wrote the request. Users know no fields by these names."""

    def __init__(self, field: str) -> None:
        super().__init__("That cannot be used. Check what you typed, or load the page again.")
        self.field = field


def params_for(handler: Callable[..., object], values: object) -> Any:
    """As an instance of the annotation of the handler's parameter `params`."""
    try:
        return _model_of(handler).model_validate(values)
    except ValidationError as error:
        raise MalformedRequestError(".".join(map(str, error.errors()[0]["loc"]))) from error


@cache
def _model_of(handler: Callable[..., object]) -> type[Params]:
    model: type[Params] = get_type_hints(handler)["params"]
    return model


def chosen(key: str, choices: Mapping[str, T]) -> T:
    """For a choice among what the project has now."""
    if key not in choices:
        raise ThesaurusBuilderError("That is no longer in the project. Load the page again.")
    return choices[key]
