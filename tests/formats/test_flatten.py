from msgspec.structs import replace

from hcorefkit import Diagnostics, Document, EmptyNode, Entity, Link, Mention
from hcorefkit.formats.flatten import flatten
from hcorefkit.layers import Layers

BARE = Document.from_sentences([list("abcd"), list("efg")])


def test_gaps_are_covered_and_links_follow():
    gapped = Mention(((0, 1), (2, 3)))
    anaphor = Mention(((5, 6),), links=(Link(gapped.spans),))
    diagnostics = Diagnostics()
    flat = flatten(BARE.with_clusters([[gapped, anaphor]]), {"links"}, diagnostics)
    assert flat.entities[0].mentions == (Mention.of(0, 3), Mention(((5, 6),), links=(Link(((0, 3),)),)))
    assert diagnostics.losses == {"mentions' gaps (the covering span is written)": 1}


def test_a_mention_keeps_the_part_in_its_heads_sentence():
    document = BARE.with_mentions([Mention.of(2, 5, head=3), Mention.of(3, 6)])
    assert flatten(document, ()).clusters == [[(2, 4)], [(4, 6)]]
    assert flatten(document, {"cross_sentence"}) is document


def test_a_covering_span_gives_way_to_the_mention_that_has_it():
    document = BARE.with_mentions([Mention(((0, 1), (2, 3))), Mention.of(0, 3)])
    assert [entity.id for entity in flatten(document, ()).entities] == ["e2"]


def test_zeros_go_with_their_entity_and_its_place_in_a_group():
    zero = Entity("z", (Mention((), empty_nodes=(0,), empty_head=0),))
    group = Entity("g", (Mention(((0, 2),), empty_nodes=(0,)),), ("z",))
    diagnostics = Diagnostics()
    flat = flatten(
        replace(BARE, entities=(zero, group), empty_nodes=(EmptyNode(0, 1, "1.1"),)), (), diagnostics
    )
    assert (flat.entities, flat.empty_nodes) == ((Entity("g", (Mention.of(0, 2),)),), ())
    assert diagnostics.losses == {"mentions without a word": 1, "empty nodes": 1}


def test_layers_are_not_decoded_unless_losses_are_counted():
    document = replace(BARE, layers=Layers(lambda: 1 / 0))
    assert flatten(document, ()) is document
