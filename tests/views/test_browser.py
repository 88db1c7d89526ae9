"""The pages in a real, headless browser. Every test also checks that its page asked for nothing."""

import re

import pytest
from msgspec.structs import replace

from hcorefkit import Document, EmptyNode, Entity, Link, Mention, analyze, compare, view
from support.bracketed import GOLD, RESPONSE, bracketed
from support.browser import CHROMIUM, launched

playwright = pytest.importorskip("playwright.sync_api")
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="needs chromium on the PATH")

#: Each drawn mention's words, in order of its first piece.
MENTIONS = """() => [...new Set([...document.querySelectorAll(".mention")].map((piece) => piece.mention))]
    .map((mention) => mention.pieces.map((piece) => piece.textContent.trim()).filter(Boolean).join(" "))"""


@pytest.fixture(scope="module")
def browser():
    with launched() as running:
        yield running


@pytest.fixture
def show(browser, tmp_path):
    tab = browser.new_page(offline=True)
    path = tmp_path / "page.html"
    requests, problems = [], []
    tab.on("request", lambda request: requests.append(request.url))
    tab.on("pageerror", problems.append)
    tab.on("console", lambda message: problems.append(message.text))  # a blocked load is reported here

    def open_page(html):
        path.write_text(html, encoding="utf-8")
        tab.goto(path.as_uri())
        return tab

    yield open_page
    tab.close()
    assert (set(requests), problems) == ({path.as_uri()}, [])


def texts(tab, selector):
    return tab.locator(selector).all_text_contents()


def press(tab, *keys):
    for key in keys:
        tab.keyboard.press(key)
    return tab.evaluate("document.activeElement.textContent")


def test_mentions_nest_and_leave_the_text_as_it_is(show):
    tab = show(view(GOLD).html)
    assert texts(tab, ".row p") == [" ".join(GOLD.words[start:end]) for start, end in GOLD.sentences]
    assert tab.evaluate(MENTIONS) == [GOLD.string(mention) for mention in GOLD.mentions]
    assert texts(tab, ".mention .mention") == ["अपने"]


def test_crossing_discontinuous_and_cross_sentence_mentions(show):
    shapes = [((0, 3),), ((1, 4),), ((2, 3), (5, 6)), ((3, 8),), ((4, 5),)]
    document = bracketed("क ख ग घ ङ च\nछ ज झ").with_mentions(map(Mention, shapes))
    tab = show(view(document).html)
    assert tab.evaluate(MENTIONS) == ["क ख ग", "ख ग घ", "ग च", "घ ङ च छ ज", "ङ"]
    assert texts(tab, ".row p") == ["क ख ग घ ङ च", "छ ज झ"]


def test_zeros_stand_in_their_own_sentence(show):
    nodes = EmptyNode(0, 2, "2.1"), EmptyNode(1, 2, "0.1")
    mentions = (
        Mention.of(0, 1),
        Mention((), empty_nodes=(0,)),
        Mention((), empty_nodes=(1,)),
        Mention.of(2, 3),
    )
    document = replace(bracketed("राम आया\nखुद बैठा"), empty_nodes=nodes, entities=(Entity("e", mentions),))
    tab = show(view(document).html)
    assert texts(tab, ".row p") == ["राम आया ∅", "∅ खुद बैठा"]
    assert tab.evaluate(MENTIONS) == ["राम", "∅", "∅", "खुद"]


def test_raw_text_keeps_its_spacing(show):
    text = "😀 “राम”  आया,\nवह बैठा।"
    offsets = [found.span() for found in re.finditer(r"[“”,।]|[^\s“”,।]+", text)]
    document = Document.from_sentences([[text[a:b] for a, b in offsets]], [[(2, 3), (6, 7)]], offsets=offsets)
    tab = show(view(replace(document, text=text)).html)
    assert tab.inner_text(".row p") == text
    assert tab.evaluate(MENTIONS) == ["राम", "वह"]


def test_a_paragraph_break_shows(show):
    document = bracketed(
        "राम आया\nवह बैठा\nफिर गया", offsets=[(0, 3), (4, 7), (8, 10), (11, 15), (17, 20), (21, 24)]
    )
    tab = show(view(replace(document, text="राम आया वह बैठा\n\nफिर गया")).html)
    assert texts(tab, ".paragraph p") == ["फिर गया"]


def test_words_and_names_stay_text(show):
    words = ["</script><script>console.log(1)</script>", "<!--<script>", "<img src=x>", "\"'&amp;", "{{7*7}}"]
    document = Document.from_sentences([words], id=" ".join(words))
    linked = Mention(((2, 3),), links=(Link(((0, 1),), words[2]),))
    gold = document.with_clusters([[Mention.of(0, 1), linked]])
    tab = show(view(gold, document, title=document.id).html)
    tab.locator(".mention").last.click()
    assert texts(tab, ".row p") == [document.id] * 2
    assert tab.title() == tab.inner_text("h1") == document.id
    assert texts(tab, "option") == [f"{document.id} (1 error)"]
    assert f"Link {words[2]} → {words[0]}" in tab.inner_text("#details")
    assert tab.locator("img").count() == 0

    tab = show(analyze(gold, document).render("html"))
    assert f"{document.id}, sentence 1" in texts(tab, "td")


def test_the_pointer_follows_a_chain(show):
    tab = show(view(GOLD).html)
    tab.locator(".mention", has_text="वहाँ").hover()
    assert texts(tab, ".hovered") == ["सोनपुर", "वहाँ", "सोनपुर", "सोनपुर"]
    tab.locator(".mention .mention").click()
    assert texts(tab, ".followed") == ["डॉक्टर मीरा जोशी", "उन्होंने", "अपने", "मीरा", "मैं"]
    assert "mention 3 of 5" in tab.inner_text("#details")
    tab.locator("#chains button", has_text="दवाइयाँ").click()
    assert texts(tab, ".followed") == ["नई दवाइयाँ", "वे दवाइयाँ"]


def test_the_keyboard_follows_a_chain(show):
    tab = show(view(GOLD, RESPONSE).html)
    while tab.evaluate("document.activeElement.id") != "text":
        press(tab, "Tab")
    assert press(tab, "ArrowRight", "ArrowRight") == "सोनपुर"
    assert press(tab, "ArrowDown") == "वहाँ"
    assert press(tab, "ArrowUp", "ArrowLeft") == "डॉक्टर मीरा जोशी"
    assert press(tab, "o") == "मीरा जोशी"
    assert "span error: gold has “डॉक्टर मीरा जोशी”" in tab.inner_text("#details")
    assert press(tab, "n") == "वहाँ"
    press(tab, "Escape")
    assert texts(tab, ".followed") == []
    press(tab, "ArrowRight", "Shift+Tab")
    assert tab.evaluate("document.activeElement.name") == "kind"
    press(tab, "Tab")
    assert tab.evaluate("document.activeElement.id") == "text"


def test_link_kinds_and_confidences_show_on_demand(show):
    linked = Mention(((1, 2),), links=(Link(((0, 1),), "nearest", 0.874),), score=float("nan"))
    tab = show(
        view(bracketed("राम वह घर").with_clusters([[Mention.of(0, 1), linked], [Mention.of(2, 3)]])).html
    )
    assert not tab.is_visible(".note.link")
    tab.check("#show-links")
    assert tab.get_by_role("button", name="nearest 87%").is_visible()
    tab.uncheck("#show-singletons")
    assert tab.evaluate(MENTIONS) == ["राम", "वह"]


def test_the_filter_keeps_the_sentences_and_documents_with_that_error(show):
    right = replace(GOLD, id="right")
    tab = show(view([right, GOLD], [right, RESPONSE]).html)
    assert texts(tab, "option") == ["right", "story (7 errors)"]
    for name, sentences in [("missing entity", ["3", "4"]), ("extra mention", ["6"])]:
        tab.locator("#filter label", has_text=name).click()
        assert texts(tab, "option") == ["story (1 error)"]
        assert texts(tab, ".number") == sentences
    tab.locator("#filter label", has_text="whole text").click()
    assert len(texts(tab, ".number")) == 6


def test_the_error_keys_go_on_to_other_documents(show):
    gold = [replace(GOLD, id=name) for name in "abc"]
    tab = show(view(gold, [gold[0], replace(RESPONSE, id="b"), gold[2]]).html)
    tab.focus("#text")
    assert press(tab, "n") == "मीरा जोशी"
    assert press(tab, *"n" * 9) == "अस्पताल"
    assert texts(tab, "option:checked") == ["b (7 errors)"]
    assert press(tab, "p") == "वे दवाइयाँ"


def test_a_thousand_documents_are_drawn_one_at_a_time(show):
    tab = show(view([replace(GOLD, id=f"story {number}") for number in range(1000)]).html)
    tab.select_option("#documents", label="story 998")
    tab.click("#next")
    assert (texts(tab, "option:checked"), tab.is_disabled("#next")) == (["story 999"], True)
    assert tab.locator(".mention").count() == len(GOLD.mentions)


def test_a_chain_is_followed_to_the_far_end_of_a_long_document(show):
    words = ["राम", *["और"] * 99_998, "वह"]
    tab = show(view(Document.from_sentences([words], [[(0, 1), (99_999, 100_000)]])).html)
    tab.focus("#text")
    assert press(tab, "ArrowRight", "ArrowDown") == "वह"
    playwright.expect(tab.locator(".current")).to_be_in_viewport()


def test_chains_are_told_apart_without_colour(show):
    tab = show(view(GOLD).html)
    tab.emulate_media(forced_colors="active")
    for number, words in [(2, "वहाँ"), (4, "उसने")]:
        assert tab.get_by_role("button", name=re.compile(rf"^\[\s*{words}\s*{number}\s*\]$")).is_visible()


def luminance(colour):
    channels = [int(value) / 255 for value in re.findall(r"\d+", colour)[:3]]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_colour_has_the_contrast_that_wcag_asks(show, scheme):
    tab = show(
        view(
            Document.from_sentences([["राम"] * 20], [[(n, n + 1), (n + 10, n + 11)] for n in range(10)])
        ).html
    )
    tab.emulate_media(color_scheme=scheme)
    pairs = tab.evaluate("""() => [...document.querySelectorAll(".mention")].flatMap((piece, index) => {
        piece.classList.toggle("followed", index < 10);
        const fill = getComputedStyle(piece).backgroundColor;
        return [piece, piece.lastChild].map((part) => [getComputedStyle(part).color, fill]);
    })""")
    assert len(pairs) == 40
    for ink, fill in (map(luminance, pair) for pair in pairs):
        assert (ink > fill) == (scheme == "dark")
        assert (max(ink, fill) + 0.05) / (min(ink, fill) + 0.05) >= 4.5


def test_a_notebook_frame_works(show):
    frame = show(f'<meta charset="utf-8">{GOLD._repr_html_()}').frame_locator("iframe")
    frame.locator(".mention", has_text="वहाँ").click()
    assert frame.locator(".followed").count() == 4


def test_the_benchmark_report_draws_scores_and_intervals_to_scale(show):
    gold = [replace(GOLD, id=name) for name in "ab"]
    systems = {"<img src=x>": [gold[0], replace(RESPONSE, id="b")], "perfect": gold}
    result = compare(gold, systems, references=False, samples=200)
    conll = result["<img src=x>"].metrics["conll"]
    tab = show(result.render("html"))
    chart = tab.locator("figure").first
    assert chart.locator("figcaption, .label").all_text_contents() == ["CoNLL F1", *systems]
    bar, whole = (shape.bounding_box() for shape in chart.locator(".bar").all())
    assert bar["width"] / whole["width"] == pytest.approx(conll.f1, abs=0.005)
    line = chart.locator(".interval line").first.bounding_box()
    ends = [(x - whole["x"]) / whole["width"] for x in (line["x"], line["x"] + line["width"])]
    assert ends == pytest.approx(conll.f1_interval, abs=0.01)
    assert tab.locator("table").count() == len(result.to_tables())


def test_no_documents(show):
    assert "There are no documents" in show(view([]).html).inner_text("main")


def test_documents_turn_under_a_devanagari_layout(show):
    tab = show(view([replace(GOLD, id="first"), replace(GOLD, id="second")]).html)
    for key, code, shown in [("़", "BracketRight", "1"), ("ड", "BracketLeft", "0")]:
        tab.dispatch_event("#text", "keydown", {"key": key, "code": code})
        assert tab.input_value("#documents") == shown
