import pytest
from fightlog_brawl import RULESET

import fightlog

CLEAN = 'name,side,might,at\nZoë,regulars,2,"1, 2"\n007,sailors,,"3, 4"\n'
SEMICOLONS = "name;side;might;at\nZoë;regulars;+2;1, 2\n007;sailors;;3, 4\n"


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "r.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        return fightlog.read_sheet(tmp_path / "r.csv", RULESET)

    return read


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        SEMICOLONS,
        "sep=;\n" + SEMICOLONS,
        SEMICOLONS.replace(";", "\t").encode("utf-16"),
        "Tuesday's crew, by name;;;\n;;;\n" + SEMICOLONS.replace("\n007", "\n;;;\n\n007") + ";;;\n",
        CLEAN.replace("name,side,might", " Name , SIDE,Might").replace("\n", ",,\n"),
    ],
    ids=lambda _: "",
)
def test_a_roster_from_any_spreadsheet(read, content):
    found = read(content)
    assert found.fighters == [
        {"name": "Zoë", "side": "regulars", "might": 2, "at": [1, 2]},
        {"name": "007", "side": "sailors", "at": [3, 4]},
    ]
    notes = [each for each in found.notes if "cp1252" not in each]
    assert (found.ignored, notes, found.to_json()["fighter"]["name"]) == ([], [], "Zoë")


def test_what_is_not_carried_over_or_is_assumed_is_listed(read):
    found = read("name,grit,mihgt,hobby\nOx,14,3,darts\n")
    assert found.ignored == ["column 'mihgt': 3; did you mean might?", "column 'hobby': darts"]
    assert found.notes == ["the file names no side, so it is heroes"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("title\n\nname,might\nOx,2\nRat,lots\n", "line 5: might: expected a number"),
        ("name,might,Might\nOx,2,3\n", "line 1: two columns give might"),
        ("name,might\nOx,2,3\n", "line 2: this row has more cells"),
        ('name,might\n"Ox,2\n', "line 2: this row is not valid CSV"),
        ("name,might\nOx,2\nTotal,2\n", "line 3: this looks like a row of totals"),
        ("name,might\n", "needs 1 to 500 fighters"),
        ("who,might\nOx,2\n", "not a CSV roster"),
    ],
)
def test_a_bad_roster(read, content, message):
    with pytest.raises(fightlog.BadInput, match=message):
        read(content)


def test_a_roster_in_another_code_page_is_not_misread_in_silence(tmp_path):
    (tmp_path / "r.csv").write_bytes("name,side\nДмитрий,a\n".encode("cp1251"))
    assumed, named = (fightlog.read_sheet(tmp_path / "r.csv", "weirlands", encoding=each) for each in (None, "cp1251"))
    assert ("read as cp1252" in assumed.notes[0], named.fighter["name"], named.notes) == (True, "Дмитрий", [])
    (tmp_path / "f.yaml").write_text("ruleset: weirlands\nfighters: [{sheet: r.csv, encoding: Windows-1251}]")
    assert list(fightlog.open(":memory:").play(tmp_path / "f.yaml").state().fighters) == ["Дмитрий"]
    with pytest.raises(fightlog.BadInput, match="no encoding called 'klingon'"):
        fightlog.read_sheet(tmp_path / "r.csv", "weirlands", encoding="klingon")
