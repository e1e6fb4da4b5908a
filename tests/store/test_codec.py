"""Values come back from the store as they went in, and their stored form stays."""

from hypothesis import given

from tests.formats.test_round_trips import thesauri
from thesaurus_builder.review.decisions import Assessment
from thesaurus_builder.review.effects import Accept, Effect, Keep
from thesaurus_builder.store import codec, version_2
from thesaurus_builder.thesaurus.values import Label, Link


def test_the_stored_form_is_fixed():
    link = '{"@":"link","source":"c1","relation":"BT","target":"c2"}'
    stored = (
        f'{{"@":"assessment","subject":{link},"title":"cash BT asset","answer":"accept","effects":'
        '[{"@":"keep","concept":"c1","label":{"@":"label","text":"cash","language":"en"}},'
        f'{{"@":"accept","part":{link}}}],"comment":"","judgement":null,"settles":false}}'
    )
    effects = Keep("c1", Label("cash", "en")), Accept(Link.broader("c1", "c2"))
    assessment = Assessment(Link.broader("c1", "c2"), "cash BT asset", "accept", effects)
    assert codec.loads(stored) == assessment
    assert codec.loads(codec.dumps(assessment)) == assessment


def test_no_field_that_was_ever_stored_is_renamed():
    for tag, names in version_2._FIELDS.items():
        assert set(names.split()) <= set(codec.field_names(codec.TYPES[tag])), tag


def test_every_effect_can_be_stored():
    assert set(Effect.__args__) <= set(codec.TYPES.values())


@given(thesauri())
def test_a_thesaurus_comes_back_whole(thesaurus):
    def parts(one):
        return one.metadata, one.concepts, set(one.links()), one.groups, one.suggestions

    assert parts(codec.unpack(codec.pack(thesaurus))) == parts(thesaurus)
