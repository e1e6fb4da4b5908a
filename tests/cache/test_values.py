"""What the cache keeps comes back as it was, and a fingerprint misses nothing."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from thesaurus_builder.cache import encoding
from thesaurus_builder.cache.fingerprints import fingerprint_of
from thesaurus_builder.index.vocabulary import Term, Variant
from thesaurus_builder.messages import Message, on_page

plain = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.binary()
values = st.recursive(
    plain,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.lists(inner, max_size=3).map(tuple)
        | st.dictionaries(st.text() | st.tuples(st.integers()), inner, max_size=3)
        | st.lists(st.builds(Variant, st.binary(), inner, inner), max_size=3)
        | st.builds(Term, inner, st.tuples(st.builds(Variant, inner, inner, inner)))
    ),
    max_leaves=8,
)


@given(values, values)
def test_values_come_back_and_are_told_apart(one, other):
    assert repr(encoding.from_arrays(encoding.to_arrays(one))) == repr(one)
    assert (fingerprint_of(one) == fingerprint_of(other)) == (repr(one) == repr(other))


def test_arrays_and_both_wordings_of_a_message_come_back():
    kept = encoding.to_arrays([np.arange(3, dtype=np.int16), Message("--terms", "a list")])
    array, message = encoding.from_arrays(kept)
    assert (array.dtype, array.tolist()) == (np.int16, [0, 1, 2])
    assert (message, on_page(message)) == ("--terms", "a list")


def test_an_input_that_cannot_be_seen_into_is_refused():
    with pytest.raises(AttributeError, match="fingerprint"):
        fingerprint_of(Term("cash", score=object()))


@pytest.mark.parametrize("name", ["os:system", "thesaurus_builder.files:Path", "builtins:eval"])
def test_only_our_own_plain_types_are_made(name):
    with pytest.raises(TypeError, match="not one of our types"):
        encoding.loads(f'["{name}", "1"]')
