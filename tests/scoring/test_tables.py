import csv
import io

import lxml.html
import pytest

from hcorefkit.errors import UsageError
from hcorefkit.tables import Column, Table, style_of

TABLE = Table(
    ["name", Column("F1", percent=True), "words"],
    [["कुआँ", 0.12345, 12000], ["total", None, -3]],
    notes=["a note"],
)
AWKWARD = ["=1+1", "@x", "a|b\nc", "<b>&amp;</b>", "\x1b[31m", r"\input{x}_50%", "[x](y)", '"a",b']


def test_text_aligns_numbers_right_and_gives_combining_marks_no_width():
    assert str(TABLE).split("\n") == [
        "name      F1   words",
        "-----  -----  ------",
        "कुआँ     12.35  12,000",
        "total             -3",
        "",
        "a note",
    ]


def test_each_style():
    assert "| --- | ---: | ---: |\n| कुआँ | 12.35 | 12,000 |" in TABLE.render("markdown")
    assert TABLE.render("csv") == "name,F1,words\nकुआँ,12.35,12000\ntotal,,-3"
    assert "% a note\n\\begin{tabular}{lrr}" in TABLE.render("latex")
    assert TABLE.to_dataframe()["F1"][0] == 0.12345
    assert (style_of("a.TEX"), style_of("-")) == ("latex", "text")
    with pytest.raises(UsageError, match="markdown"):
        TABLE.render("pdf")


def test_users_text_stays_text():
    table = Table(["name"], [[text] for text in AWKWARD], title="<i>\n", notes=["<i>\n"])
    assert "\x1b" not in table.to_text()
    cells = [row[0] for row in csv.reader(io.StringIO(table.to_csv()))]
    assert (cells[1:3], cells[-1]) == (["'=1+1", "'@x"], '"a",b')
    page = lxml.html.fromstring(table.to_html())
    assert not page.xpath("//b | //i")
    assert page.xpath("//td")[3].text == "<b>&amp;</b>"
    for escaped in (r"| a\|b\\nc |", r"| \<b\>\&amp;\</b\> |", r"| \[x\](y) |"):
        assert escaped in table.to_markdown()
    for escaped in (r"\textbackslash{}input\{x\}\_50\% \\", r"{[}x{]}(y) \\"):
        assert escaped in table.to_latex()
