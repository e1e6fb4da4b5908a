"""A group, such as a reviewer named in a draft that had automatic ones."""

from thesaurus_builder.review import effects
from thesaurus_builder.review.decisions import Assessment, Edit, Naming


def named_group(state, text, *terms, group="g1"):
    label, members = state.names.typed(text), tuple(map(state.names.find, terms))
    made = (effects.NameGroup(group, label, members),)
    return Edit("Named a group", (Assessment(Naming(group, label.language), text, text, made),))
