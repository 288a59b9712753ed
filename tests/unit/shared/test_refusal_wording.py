"""The server writes English. The web client must have a wording for all that a player can meet."""

import ast
import re
from functools import cache
from pathlib import Path
from typing import get_args

import pytest

from halfboard.refusal import Code

ROOT = Path(__file__).parents[3]
BY_CODE = ROOT / "web/src/platform/net/refusals.ts"
BY_SENTENCE = ROOT / "web/src/platform/net/refusal-sentences.ts"
FAULTS = ROOT / "web/src/features/import/faults.ts"

VAGUE_CODES = ("bad_request", "forbidden", "quota_exceeded")
"""These say too little by themselves, so each of their sentences needs a wording."""

ONLY_FOR_PROGRAMS = re.compile(
    r"`|\{\}\.$|cursor|endpoint|The body|encoding|NUL|The opponent in a|The rules \{\} are"
    r"|Move \{\}, |The game is not taken|would not have called|The owner can always|A result is"
    r"|tag cannot be changed|Pages of other sites|by its own address|Only a Swiss|Only an arena"
)


@cache
def modules():
    paths = [path for part in ("shared", "services") for path in (ROOT / part).rglob("*.py")]
    return {path: ast.parse(path.read_text()) for path in paths}


def text_of(node):
    """Return a string literal with `{}` for each part that varies, or None for anything else."""
    if isinstance(node, ast.JoinedStr):
        return "".join(text_of(part) or "{}" for part in node.values).replace("{} {}", "{}")
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def sentences_for(argument, module):
    """Follow a variable to what its module assigns to it, or passes to `_require`."""
    if not isinstance(argument, ast.Name):
        return [text_of(argument)]
    found = []
    for node in ast.walk(module):
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == argument.id:
            found.append(text_of(node.value))
        elif isinstance(node, ast.Call) and ast.unparse(node.func) == "_require":
            found.append(text_of(node.args[-1]))
    return found


def raised(is_wanted):
    """Return the sentences of the calls for which `is_wanted` gives the argument that has one."""
    return {
        sentence
        for module in modules().values()
        for call in ast.walk(module)
        if isinstance(call, ast.Call) and (argument := is_wanted(ast.unparse(call.func), call.args))
        for sentence in sentences_for(argument, module)
        if sentence
    }


def refusals(codes):
    return raised(
        lambda called, args: (
            called in ("Refusal", "super().__init__")
            and len(args) == 2
            and text_of(args[0]) in codes
            and args[1]
        )
    )


def faults():
    places = {"PgnFault": 0, "Unreadable": 2, "ImportProblem": 2}
    return raised(
        lambda called, args: (
            args[places[called]]
            if called in places and len(args) > places[called]
            else called == "Token" and text_of(args[0]) == "fault" and args[1]
        )
    )


def beginnings_in(table):
    return [key for _, key in re.findall(r"""(?m)^  (['"])(.+?)\1: \(""", table.read_text())]


@cache
def pattern(text):
    return re.compile(".*".join(map(re.escape, text.split("{}"))))


def fits(beginning, sentence):
    """A wording may also spell out a part that varies in the sentence."""
    spells_out = "{}" in sentence and pattern(sentence).fullmatch(beginning)
    return pattern(beginning).match(sentence) or spells_out


def test_every_code_has_a_wording():
    worded = re.findall(r"(?m)^    (\w+): msg\(", BY_CODE.read_text())
    assert set(worded) == {*get_args(Code), "internal"}


@pytest.mark.parametrize("table", [BY_SENTENCE, FAULTS], ids=["refusals", "faults"])
def test_every_sentence_that_needs_one_has_a_wording(table):
    needed = faults()
    if table == BY_SENTENCE:
        needed = {it for it in refusals(VAGUE_CODES) if not ONLY_FOR_PROGRAMS.search(it)}
    assert len(needed) > 30
    beginnings = beginnings_in(table)
    assert {it for it in needed if not any(fits(each, it) for each in beginnings)} == set()


def test_no_wording_waits_for_a_sentence_that_has_changed():
    texts = {text_of(node) for module in modules().values() for node in ast.walk(module)}
    sentences = [it for it in texts if it and len(it.replace("{}", "")) > 10]
    beginnings = beginnings_in(BY_SENTENCE) + beginnings_in(FAULTS)
    assert [each for each in beginnings if not any(fits(each, it) for it in sentences)] == []


def test_none_speaks_of_the_command_line():
    assert [it for it in refusals(get_args(Code)) | faults() if re.search(r"--\w", it)] == []
