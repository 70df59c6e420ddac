import re
from typing import get_args

from tests.ipuz.building import EXAMPLES, ROOT
from worker.ipuz import limits
from worker.ipuz.kinds.registry import KINDS
from worker.ipuz.problems import ErrorCode, WarningCode


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def test_the_manual_lists_exactly_the_problem_codes():
    _, errors, warnings, _of_records = page("problems.md").split("\n## ")
    for section, codes in ((errors, ErrorCode), (warnings, WarningCode)):
        listed = re.findall(r"`([^`]+)`", " ".join(re.findall(r"^\|([^|]*)", section, re.MULTILINE)))
        assert sorted(listed) == sorted(get_args(codes))


def test_the_manual_states_every_limit():
    table = page("kinds.md").partition("## Limits")[2]
    stated = {name: value for name, value in vars(limits).items() if name.startswith("MAX_")}
    assert [name for name, value in stated.items() if not re.search(rf"\| {value:,}\b", table)] == []


def test_every_kind_has_an_example_that_the_manual_links():
    assert sorted(kind.name for kind in KINDS) == EXAMPLES
    assert [name for name in EXAMPLES if f"examples/{name}.ipuz" not in page("kinds.md")] == []
