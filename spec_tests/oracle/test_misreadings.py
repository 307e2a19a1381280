"""A written tree is never read as a better one than it is."""

import pytest

from dtref import C45, ID3, ModelError
from dtref.oracle import check
from dtref.oracle.marks import Marker

from ..support import data, line, refuses

TINY = line([1e-7, 2e-7, 3e-7, 4e-7, 5e-7], "aabbb")
TENNIS = """\
Outlook = Overcast: Yes
Outlook = Rain
  Wind = Strong: No
  Wind = Weak: Yes
Outlook = Sunny
  Humidity <= 70: Yes
  Humidity > 70: No
"""


@pytest.mark.parametrize("text", ["x <= 0: a\nx > 0: b", "{'x': {'<= 0': 'a', '> 0': 'b'}}"])
def test_a_threshold_that_moves_rows_is_wrong_however_near_it_is(text):
    assert check(TINY, text, C45()).failures
    assert Marker(TINY, C45()).mark(text).points < 100
    assert not any("J48" in hint for hint in check(TINY, text, ID3()).valid_if)


def test_less_than_a_value_is_not_at_most_that_value():
    table = line([1, 2, 3, 4, 5], "aabbb")
    assert check(table, "x < 2: a\nx >= 2: b", C45()).failures
    assert check(table, "x < 2: a (2.0)\nx >= 2: b (3.0)", C45()).failures


def test_a_threshold_may_be_rounded_in_j48s_text_or_if_no_row_moves():
    assert check(TINY, "x <= 0: a (2.0)\nx > 0: b (3.0)", C45())
    table = line([0, 0.1234567, 1, 2, 3], "aabbb")
    assert check(table, "x <= 0.123457: a\nx > 0.123457: b", C45())


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Healthy", "Unhealthy"),
        ("Normal", "Abnormal"),
        ("Correct", "Incorrect"),
        ("Typical", "Atypical"),
        ("Typical", "Atypicl"),
        ("Males", "Females"),
        ("Dominant", "Codominant"),
        ("Internal", "External"),
        ("Increase", "Decrease"),
        ("Ascending", "Descending"),
        ("Hypotension", "Hypertension"),
        ("Microscopic", "Macroscopic"),
        ("Minimum", "Maximum"),
        ("Online", "Offline"),
        ("Eastern", "Western"),
    ],
)
def test_another_prefix_is_no_misspelling(one, other):
    for right, typed in ((one, other), (other, one)):
        as_a_class = line([1, 2, 3, 4], [right, right, "Sick", "Sick"])
        with pytest.raises(ModelError):
            Marker(as_a_class, ID3()).mark(f"x <= 2: {typed}\nx > 2: Sick")
        as_a_value = line([right, "High"] * 2, "abab")
        with pytest.raises(ModelError):
            Marker(as_a_value, ID3()).mark(f"x = {typed}: a\nx = High: b")


@pytest.mark.parametrize(
    ("right", "typed"),
    [
        ("Normal", "ormal"),
        ("Unhealthy", "Unhelthy"),
        ("Average", "Aerage"),
        ("Internal", "Intrenall"),
    ],
)
def test_a_slip_near_the_start_of_a_word_is_still_overlooked(right, typed):
    table = line([right, "High"] * 2, "abab")
    assert Marker(table, ID3()).mark(f"x = {typed}: a\nx = High: b").points == 100


@pytest.mark.parametrize("indent", ["", "  "], ids=["values", "cut"])
@pytest.mark.parametrize(
    "lines",
    [
        ["else if Wind = Weak: Yes"],
        ["otherwise Wind = Weak: Yes"],
        ["else:", "  Wind = Weak: Yes"],
        ["else:", "  Wind = Weak: Yes", "  Wind = Strong: No"],
        ["else:", "  Wind", "    Weak: Yes"],
        ["else: Yes", "  Wind = Weak: Yes"],
    ],
)
def test_an_unreachable_else_is_refused_if_it_holds_a_test(indent, lines):
    text = TENNIS + "\n".join(indent + each for each in lines)
    with refuses("line 8: no value reaches this last branch, yet it holds a test", ModelError):
        check(data("tennis"), text, ID3())


@pytest.mark.parametrize(
    "last",
    [
        "else: Yes",
        "otherwise -> No",
        "else:\n    return 'Yes'",
        "else: unknown",
        "else:  # unseen\n    raise ValueError(Humidity)",
        "else:\n    print('invalid')\n    return None",
        "else:\n    pass",
    ],
)
def test_an_unreachable_else_without_a_test_is_skipped(last):
    assert check(data("tennis"), f"{TENNIS}  {last}", ID3())
