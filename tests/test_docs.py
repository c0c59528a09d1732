"""The docs are run. In a console block, each line of output must appear, in order; `...` stands for anything."""

import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import attrs
import pytest

import fightlog
from fightlog.events.codec import SHORT_TAGS
from fightlog.projections.books import SHARED_EVENTS
from tests import reference
from tests.cast import ROOT
from tests.postgres import free_port

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"(?:<!-- from (\S+) -->\n)?^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
FOLDERS = ("engine", "events", "projections", "replay", "rulesets")
MARK = "::next command::"


def blocks(page, language):
    return [text for source, kind, text in BLOCK.findall(page.read_text()) if kind == language and not source]


def pages(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


def run(command, folder):
    for name in ("examples", "src"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns(*FOLDERS, "__pycache__"))
    env = {name: value for name, value in os.environ.items() if not re.match("FIGHTLOG|.*_proxy", name, re.IGNORECASE)}
    env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{env['PATH']}"
    with (folder / "output").open("w") as output:
        process = subprocess.Popen(command, cwd=folder, env=env, stdout=output, stderr=output, start_new_session=True)
        try:
            status = process.wait(300)
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
    text = (folder / "output").read_text()
    assert status == 0, text[-3000:]
    return text


@pages("console")
def test_the_commands_run_and_print_what_is_shown(page, tmp_path):
    for text in blocks(page, "yaml"):
        if named := re.match(r"# (\S+\.yaml)\n", text):
            (tmp_path / named[1]).write_text(text)
    typed = "".join(blocks(page, "console")).replace("8765", str(free_port()))
    steps = [step.splitlines() for step in re.split(r"(?m)^\$ ", typed)[1:]]
    script = "".join(f"echo {MARK}\n{command}\n" for command, *_ in steps)
    printed = run(["bash", "-ec", f"trap 'jobs -p | xargs -r kill' EXIT\n{script}"], tmp_path).split(MARK)[1:]
    for (command, *shown), output in zip(steps, printed, strict=True):
        pattern = ".*".join(re.escape(" ".join(piece.split())) for line in shown for piece in line.split("..."))
        assert re.search(pattern, " ".join(output.split())), f"{command}\n{output}"


@pages("python")
def test_the_python_runs(page, tmp_path):
    assert run([sys.executable, "-c", "\n".join(blocks(page, "python"))], tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_excerpts_match_their_source(page):
    text = page.read_text()
    for link, anchor in re.findall(r"\]\((?!https?:)([^)#]+)(?:#([\w-]+))?\)", text):
        assert (page.parent / link).exists(), link
        if anchor:
            assert f"# {anchor.replace('-', ' ')}\n" in (page.parent / link).read_text().lower(), anchor
    for source, _, excerpt in BLOCK.findall(text):
        assert not source or excerpt in (ROOT / source).read_text()


def test_the_format_page_has_every_shared_event_with_its_fields():
    text = (ROOT / "docs" / "format.md").read_text()
    for cls in SHARED_EVENTS:
        number = f"{SHORT_TAGS.index(f'{cls.TYPE}/1')} " if f"{cls.TYPE}/1" in SHORT_TAGS else ""
        assert f"| {number}| `{cls.TYPE}` | {', '.join(attrs.fields_dict(cls))}" in text


@pytest.mark.parametrize("game", [path.name for path in (ROOT / "rulesets").glob("[a-z]*")])
def test_every_row_of_a_rule_table_has_a_source_and_a_test(game):
    tests = "".join(path.read_text() for path in (ROOT / "tests" / "rulesets" / game).rglob("test_*.py"))
    page = (ROOT / "docs" / "rules" / f"{game}.md").read_text()
    tables = re.findall(r"\| Rule \| Action or field \| Source \| Test \|\n.*\n((?:\|.*\n)+)", page)
    rows = [re.split(r"(?<!\\)\|", row)[1:-1] for table in tables for row in table.splitlines()]
    assert len(rows) > 30
    for rule, _, source, named in rows:
        assert set(re.findall(r"\w+", source)) <= {"text", "core", "reading"}, rule
        assert [f"def {name}(" in tests for name in re.findall(r"`(\w+)`", named)] == [True] * (
            named.count("`") // 2 or 1
        ), rule
    for action in fightlog.load_ruleset(game).rules.actions:
        assert re.search(rf"`[^`]*\b{action.NAME}\b[^`]*`", page), action.NAME


def test_the_reference_is_up_to_date():
    for file, text in reference.pages().items():
        assert (reference.FOLDER / file).read_text() == text, "run: python -m tests.reference"
