import json

import pytest

import fightlog

CLEAN = """\
ruleset: brawl
title: Zoë's round
players: {alice: [Zoë]}
fighters:
  - {name: Zoë, side: regulars, might: 2}
  - name: Iron Mask
    side: sailors
    grit: 12
script:
  - gm: start
  - Zoë: swing "Iron Mask" bonus=-1 reason="it's dark" | attack=3,3 damage=4
  - expect: {fighters: {Iron Mask: {grit: 8}}}
"""


@pytest.fixture
def play(store, tmp_path):
    def play(content):
        (tmp_path / "f.yaml").write_bytes(content if isinstance(content, bytes) else content.encode())
        return store.play(tmp_path / "f.yaml", seed="s")

    return play


def result(fight):
    return [entry.events for entry in fight.log()]


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-32", "cp1252")),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        f"```yaml\n{CLEAN}```\n",
        CLEAN.replace('"Iron Mask"', "“Iron Mask”").replace('"it\'s dark"', "“it's dark”"),
        CLEAN.replace('"Iron Mask"', "“Iron Mask”").replace('"it\'s dark"', "“it's dark”").encode("cp1252"),
        CLEAN.replace("  - ", "  – ").replace("=-1", "=—1"),
        CLEAN.replace(" ", "\xa0"),
        CLEAN.replace("ruleset: brawl", "RuleSet: Brawl").replace("might", "MIGHT").replace("script", "Script"),
        CLEAN.replace("might: 2", "might: +2").replace("grit: 12", 'grit: "12"'),
        CLEAN.replace("might: 2", "might: “2”"),
        CLEAN.replace("ë", "e\u0308"),
        "# a comment\n---\n" + CLEAN.replace("gm: start", "gm: start  # go").rstrip(),
    ],
    ids=lambda _: "",
)
def test_a_file_as_people_write_it_gives_the_same_result(play, content):
    assert result(play(content)) == result(play(CLEAN))


def test_utf_16_without_a_mark_is_read_once_it_is_named(play, store, tmp_path):
    with pytest.raises(fightlog.BadInput, match="give its encoding"):
        play(CLEAN.encode("utf-16-be"))
    (tmp_path / "wide.yaml").write_bytes(CLEAN.encode("utf-16-be"))
    assert store.play(tmp_path / "wide.yaml", encoding="utf-16-be").state().title == "Zoë's round"


def test_an_included_file_in_a_code_page_is_remarked_on(store, tmp_path):
    (tmp_path / "house.yaml").write_bytes("effects: {gêné: {turns: 1}}".encode("cp1252"))
    (tmp_path / "f.yaml").write_text("ruleset: brawl\ninclude: house.yaml\nfighters: [{name: A, side: a}]")
    (remark,) = store.play(tmp_path / "f.yaml").remarks
    assert "house.yaml: it is not UTF-8, so it was read as cp1252" in remark


@pytest.mark.parametrize("name", ["No", "007", "雷", "1.10", "true", "1:30", "Null"])
def test_a_name_stays_as_it_is_written(play, name):
    fight = play(f"ruleset: brawl\nfighters:\n- name: {name}\n  side: off\nscript:\n- gm: start\n- {name}: end\n")
    assert (list(fight.state().fighters), fight.state().fighters[name].side) == ([name], "off")


def test_json_with_tabs_and_structured_steps(play):
    steps = ["gm: start", {"who": "😀", "action": "end"}]
    content = {"ruleset": "brawl", "fighters": [{"name": "😀", "side": "a"}], "script": steps}
    assert play(json.dumps(content, indent="\t")).entry().line == '"😀": end'


def test_anchors_and_counts_make_minions(play):
    text = (
        "ruleset: brawl\nplayers: {al: Rat}\nfighters:\n- &rat {name: Rat, side: a, count: 2}\n- {<<: *rat, name: Bat}"
    )
    fight = play(text)
    assert fight.state().order == ["Rat 1", "Rat 2", "Bat 1", "Bat 2"]
    assert [fight.seat("al").accepts(f"{name}: note x") for name in ("Rat 2", "Bat 1")] == [True, False]


@pytest.mark.parametrize(
    ("old", "new", "line", "advice"),
    [
        ("ruleset: brawl", "ruleset: brawel", 1, "did you mean brawl?"),
        ("title:", "titel:", 2, "did you mean title?"),
        ("[Zoë]", "[Zed]", 3, "no fighter called 'Zed'"),
        ("might: 2", "mihgt: 2", 5, "did you mean might?"),
        ("might: 2", "might: 2.5", 5, "whole number"),
        ("might: 2", "might: 2, Might: 3", 5, "given twice"),
        ("    grit: 12", "    grit: 12\n    grit: 13", 9, "repeated"),
        ("    grit: 12", "    grit: 1.000", 8, "decimal or thousands"),
        ("    grit: 12", "    grit: 120", 8, "use 1 to 99"),
        ("    grit: 12", "\tgrit: 12", 8, "tab"),
        ("    side: sailors\n", "", 6, "side is missing"),
        ("name: Iron Mask", "name: zoë", 6, "already is a fighter"),
        ("name: Iron Mask", "name: Thug #2", 6, "cuts this line short"),
        ("    grit: 12", "    at: [1, 2]", 6, "every fighter or to none"),
        ("gm: start", "gm: note see rule # 4", 10, "cuts this line short"),
        ("gm: start", "gm: note this: that", 10, "put the text in quotes"),
        ("gm: start", "gm: strat", 10, "did you mean start?"),
        ("gm: start", "gm:", 10, "say what gm does"),
        ("attack=3,3", "attack=3", 11, "needs 2 faces"),
        ("{grit: 8}", "{girt: 8}", 12, "did you mean grit?"),
        ("- expect:", "- expects:", 12, "'expect' and 'refuse'"),
        ("{grit: 8}}}", "{grit: 8}}", 12, "brackets"),
        ("script:", "script: !!python/object/apply:os.getcwd", 9, "tag"),
    ],
)
def test_a_bad_file_names_the_line_the_cause_and_a_fix_and_stores_nothing(play, store, old, new, line, advice):
    with pytest.raises(fightlog.FightlogError) as caught:
        play(CLEAN.replace(old, new))
    assert f"f.yaml, line {line}: " in str(caught.value)
    assert advice in str(caught.value)
    assert (isinstance(caught.value, fightlog.CheckFailed), store.names()) == (False, [])


def test_a_failed_check_names_its_line_and_stores_nothing(play, store):
    with pytest.raises(fightlog.CheckFailed, match=r"line 12: expected fighters\.Iron Mask\.grit to be 9, but found 8"):
        play(CLEAN.replace("grit: 8", "grit: 9"))
    assert store.names() == []


@pytest.mark.parametrize("content", [b"", b"# nothing\n", b"- 1\n", b"\x81\x8d\xff", b"\0\0\0", b"ruleset: brawl\n"])
def test_what_is_no_fight_file(play, content):
    with pytest.raises(fightlog.BadInput, match=r"f\.yaml, line 1"):
        play(content)


def test_a_name_that_is_taken_is_numbered_unless_it_was_chosen(play, store, tmp_path):
    assert [play(CLEAN).name for _ in range(3)] == ["f", "f-2", "f-3"]
    with pytest.raises(fightlog.NameTaken):
        store.play(tmp_path / "f.yaml", name="f")


class TestCharacterFiles:
    ROSTER = "Name,Side,Might,Quirks\nMara,regulars,+2,left-handed\nTobin,sailors,,\n"

    def test_a_fight_file_names_one_in_place_of_a_sheet(self, play, tmp_path):
        (tmp_path / "crew.csv").write_text(self.ROSTER)
        (tmp_path / "ox.csv").write_text("name;grit\nOx;14\n")
        fight = play("ruleset: brawl\nfighters:\n- crew.csv\n- {sheet: ox.csv, side: sailors, Grit: 9}\n")
        assert [(name, each.side, each.might, each.grit) for name, each in fight.state().fighters.items()] == [
            ("Mara", "regulars", 2, 10),
            ("Tobin", "sailors", 0, 10),
            ("Ox", "sailors", 0, 9),
        ]
        assert fight.remarks == ("crew.csv: not carried over: Mara: column 'Quirks': left-handed",)

    def test_content_that_is_not_on_disk_cannot(self, store, tmp_path):
        (tmp_path / "crew.csv").write_text(self.ROSTER)
        with pytest.raises(fightlog.BadInput, match="only a fight file on disk"):
            store.play({"ruleset": "brawl", "fighters": [str(tmp_path / "crew.csv")]})


def test_a_side_in_another_case_is_the_same_side(play):
    text = "ruleset: brawl\nfighters: [{name: A, side: Heroes}, {name: B, side: heroes}, {name: C, side: x}]\n"
    fight = play(text + "script: ['gm: join D side=HEROES', 'gm: set C side=heroes reason=turncoat']")
    assert {each.side for each in fight.state().fighters.values()} == {"Heroes"}


def test_a_merge_may_list_several_anchors_and_the_earlier_wins(store, tmp_path):
    (tmp_path / "f.yaml").write_text("""
ruleset: brawl
fighters:
  - &a {name: A, side: x, might: 1}
  - &b {name: B, side: y, might: 2, guard: 3}
  - {<<: [*a, *b], name: C}
""")
    merged = store.play(tmp_path / "f.yaml").state().fighters["C"]
    assert (merged.side, merged.might, merged.guard) == ("x", 1, 3)


@pytest.mark.parametrize("comment", ["// the crew", "/* the crew */"])
def test_a_comment_in_json_is_blamed_on_its_own_line(store, tmp_path, comment):
    lines = ["{", '"title": "http://a // b",', f'"ruleset": "brawl", {comment}', "", '"fighters": []', "}"]
    (tmp_path / "f.json").write_text("\n".join(lines))
    with pytest.raises(fightlog.BadInput, match="line 3: JSON has no comments"):
        store.play(tmp_path / "f.json")
