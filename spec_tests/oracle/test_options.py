"""The options of `check`, `mark` and `conform`: each is heeded, or else refused."""

import json

import pytest

from dtref import CART, ID3, OptionError
from dtref.cli.judging import flags
from dtref.oracle import check, conform
from dtref.oracle.dialects import DIALECTS
from dtref.oracle.marks import MARKED
from dtref.oracle.tables.plan import USUAL_TABLES

from ..support import data, refuses
from ..support.submitted import dtref_itself, small_tables


class Majority:
    """An estimator whose depth cannot be set."""

    @property
    def max_depth(self):
        return 0

    def fit(self, X, y):
        self.label = max(list(y), key=list(y).count)

    def predict(self, X):
        return [self.label] * len(X)

    def __sklearn_tags__(self):
        raise AttributeError


def test_a_read_only_option_is_not_varied():
    assert conform(Majority(), CART(max_depth=0), thorough=True, tables=2)


def test_a_class_in_place_of_an_estimator_is_refused():
    with refuses("such as Majority(), and not its class", OptionError):
        conform(Majority, CART())


@pytest.mark.parametrize("name", ["allow_zero_gain_stop", "extreme"])
def test_conform_does_not_take_the_text_no_for_true(name):
    with refuses(f"{name} must be True or False", OptionError):
        conform(dtref_itself, ID3(max_depth=0), tables=0, **{name: "no"})


def test_check_does_not_take_the_text_no_for_true():
    with refuses("allow_zero_gain_stop must be True or False", OptionError):
        check(data("weather"), {"class": "Yes"}, ID3(), allow_zero_gain_stop="no")


@pytest.mark.parametrize("tables", [0, 5])
def test_the_command_refuses_a_number_of_tables_for_measures(cli, tables):
    status, _, errors = cli("conform", "--measures", "--tables", tables, "--", "no-such-program")
    assert status == 2
    assert "--tables does not apply to --measures" in errors


def test_measures_take_no_number_of_tables():
    with refuses("drop tables", OptionError):
        conform({"entropy": sum}, measures=True, tables=5)


def test_the_help_of_mark_offers_only_what_it_marks(cli, capsys):
    with pytest.raises(SystemExit):
        cli("mark", "--help")
    output = capsys.readouterr().out
    assert "--algorithm {id3,c45,cart}" in output
    assert "--rounds" not in output
    assert "--alpha-merge" not in output


def test_the_flags_repeat_the_oracles_own_names_and_defaults():
    assert tuple(DIALECTS) == flags._DIALECT_NAMES
    assert USUAL_TABLES == flags._USUAL_TABLES
    assert MARKED == flags._MARKED


def test_a_verdict_and_a_report_give_plain_lists_and_dicts():
    verdict = check(data("weather"), {"class": "Yes"}, ID3())
    report = small_tables(lambda request: {"class": "a"}, ID3(), tables=1)
    for record in (verdict.to_json(), report.to_json()):
        assert record["failures"]
        assert record == json.loads(json.dumps(record))
