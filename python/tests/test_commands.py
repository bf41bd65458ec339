"""The keywords give what the flags do, and the two faces share their folders."""

import doctest
import pickle
import re
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Any
from unittest.mock import Mock
from xml.etree import ElementTree

import numpy as np
import pytest

import lbexplore as lb

Command = Callable[[str], Any]
TABLE = "x;z;kind\n0,5;0;a\n0;1;B\n1;0;B\n1;1;a\n;2;a\n"

CALLS: dict[str, Callable[[], lb.Result]] = {
    "--d 2 --m 10 --n 1..3 --samples 5 --seed 3 --lambda 0.9 --p 2 --until 10%": lambda: lb.explore(
        d=2, m=10, n=range(1, 4), samples=5, seed=3, lambda_=0.9, p=2, until="10%"
    ),
    "--d 1 --m 9,12 --n 2 --samples 3 --readout bias,any --exact": lambda: lb.explore(
        d=1, m=np.array([12, 9]), n=np.int8(2), samples=3, readout=["bias", "any"], exact=True
    ),
    "fit --domain cube --d 3 --function parity --n 1,2 --against-random 4": lambda: lb.fit(
        domain="cube", d=3, function="parity", n="1,2", against_random=4
    ),
    "fit --points t.csv --label kind --positive a --drop-incomplete --n 1": lambda: lb.fit(
        "t.csv", label="kind", positive="a", drop_incomplete=True, n=1
    ),
    "count --d 2 --m 10 --n 1..2 --histogram": lambda: lb.count(
        d=2, m=10, n=[1, 2], histogram=True
    ),
    "count --d 2 --m 5 --n 2 --largest --effort 0.001": lambda: lb.count(
        d=2, m=5, n=2, largest=True, effort=0.001
    ),
    "depth --d 2 --m 8 --n 3 --until 0 --samples 2 --seed 1 --effort 0.01": lambda: lb.depth(
        d=2, m=8, n=3, until=0, samples=2, seed=1, effort=0.01
    ),
    "linear --d 2 --m 8 --n 1,2 --samples 2 --seed 1": lambda: lb.linear(
        d=2, m=8, n=[1, 2], samples=2, seed=1
    ),
    "bounds --d 2 --m 1000 --n 1,5 --k 1e30 --r 2": lambda: lb.bounds(
        d=2, m=1000, n=[1, 5], k=10**30, r=2
    ),
    "relu memorise --d 2 --m 7 --samples 2": lambda: lb.memorise(d=2, m=7, samples=2),
}


def without_run(data: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if key != "run"}


@pytest.mark.parametrize("line", CALLS)
def test_a_call_gives_the_result_of_its_command(line: str, command: Command) -> None:
    Path("t.csv").write_text(TABLE)
    result = CALLS[line]()
    assert list(Path().iterdir()) == [Path("t.csv")]
    assert without_run(result.data) == without_run(command(line))
    assert len(result.to_pandas()) > 0 and "<table>" in result._repr_html_()
    assert not re.search("--[a-z]", repr(result))
    again = pickle.loads(pickle.dumps(result))
    assert (type(again), again.data) == (type(result), result.data)
    assert lb.verify(result, lower=True).complete


def test_the_arrays_and_the_networks_agree() -> None:
    study = lb.explore(d=2, m=12, n=[1, 3], samples=4, until=1)
    assert study.lower.shape == study.upper.shape == study.least_n.shape == (2, 4)
    assert study.lower.dtype == np.int64 and study.n.tolist() == [1, 3]
    for sample, target in enumerate(study.targets):
        assert (study.network(3, sample).predict(study.points) != target).sum() == study.upper[
            1, sample
        ]
        assert len(study.network(sample=sample).weights().b) == study.least_n[1, sample]
    assert (
        study.to_pandas().groupby("n")["upper"].mean().tolist() == study.upper.mean(axis=1).tolist()
    )
    with pytest.raises(ValueError, match="`n` one of those in the result: 1, 3"):
        study.network(n=2, sample=0)


def test_the_enclosure_holds_the_quantile_over_all_targets() -> None:
    every = [f"{bits:06b}" for bits in range(64)]
    distances = np.sort(lb.fit(d=1, m=6, targets=every, n=[1, 2]).upper)
    least, most = lb.explore(d=1, m=6, n=[1, 2], lambda_=0.5, confidence=0.5, samples=40).enclosure
    assert (least <= distances[:, 32]).all() and (distances[:, 31] <= most).all()
    assert not hasattr(lb.fit(d=1, m=6, targets=every[:1], n=1), "enclosure")


def test_the_networks_of_depth_achieve_their_ends() -> None:
    X, y = np.indices((3, 3)).reshape(2, 9).T, np.array(list("abababaab"))
    depth = lb.depth(X, y, n=[1, 4], until=0, effort=0.01)
    for row, n in enumerate(depth.n.tolist()):
        assert (depth.network(n).predict(X) != y).sum() == depth.upper[row, 0]
        assert (depth.shallow_network(n).predict(X) != y).sum() == depth.shallow[1, row, 0]
    assert depth.verdicts[0].tolist() == ["cannot"] and (depth.network().predict(X) == y).all()
    hidden = sum(len(biases) for _, biases in depth.network().layers()[:-1])
    shallow = len(depth.shallow_network().weights().b)
    assert depth.least_n[1:, 0].tolist() == [shallow, hidden]


def test_the_values_of_a_linear_network_are_at_its_squared_distance() -> None:
    X, y = [[0], [1], [2]], [1, -1, 1]
    linear = lb.linear(X, y, n=[1, 3])
    assert linear.lower.tolist() == linear.upper.tolist() == [[Fraction(8, 3)], [0]]
    assert sum((linear.network(1).values(X) - y) ** 2) == Fraction(8, 3)


def test_the_points_of_the_largest_count_give_it_again() -> None:
    largest = lb.count(domain="grid", d=2, m=4, n=1, largest=True, effort=0.001)
    assert lb.count(points=largest.points(), n=1).card == largest.card == [14]


def test_a_result_has_the_commands_other_forms() -> None:
    study = lb.explore(d=1, m=8, n=1, samples=3)
    assert len(study.text(verbose=True)) > len(study.text()) and "\\toprule" in study.latex()
    assert len(study.svg("distance", bare=True)) < len(study.svg("distance"))


def test_a_list_gives_a_series() -> None:
    series: Any = lb.explore(d=2, m=16, n=[1, 2], samples=3, readout="plain,bias")
    assert isinstance(series, lb.Series) and series.lower.shape == (2, 2, 3)
    assert (series[1].upper <= series[0].upper).all()
    assert series.to_pandas()["readout"].unique().tolist() == ["plain", "bias"]


def test_a_count_has_whole_numbers_of_any_size() -> None:
    assert lb.count(domain="cube", d=4, n=1).card == [1882]
    assert lb.count(d=1, m=4000, n=4000).card == [2**4000]
    count = lb.count(d=1, m=100, n=[1, 21, 100])
    assert count.summary()["card"].tolist() == count.card


def test_a_summary_keeps_counts_beside_gaps_and_names_as_text() -> None:
    table = f"card,name\n{2**53 + 1},01\n,NA\n"
    summary = lb.Result(Mock(summary_csv=lambda: table)).summary()
    assert summary.to_dict("list") == {"card": [2**53 + 1, None], "name": ["01", "NA"]}


def test_a_saved_folder_is_the_commands_own(command: Command) -> None:
    study = lb.explore(d=1, m=12, n=2, samples=3)
    study.save("out")
    assert "<table" in Path("out/report.html").read_text("utf-8")
    assert lb.load("out/result.json").data == study.data
    assert command("verify out")["networks"] == 3
    command("--d 1 --m 12 --n 2 --samples 5 --out out")
    assert (lb.load(Path("out")).upper[:, :3] == study.upper).all()


WRITERS: dict[str, Callable[[], object]] = {
    "distance.csv": lambda: lb.explore(d=1, m=6, n=1, samples=2, out="out"),
    "journal.log": lambda: lb.explore(d=1, m=6, n=1, samples=2).save("out"),
    "summary.csv": lambda: lb.memorise(d=1, m=4).save("out"),
    "members.txt": lambda: lb.count(d=1, m=4, n=1, list="out/members.txt"),
    "n1-s0.pbp": lambda: lb.certify(lb.fit([[0], [1], [2]], [0, 1, 0], n=1), "out"),
}


@pytest.mark.parametrize("name", WRITERS)
def test_no_call_replaces_a_file_of_the_users(name: str) -> None:
    file = Path("out", name)
    file.parent.mkdir()
    file.write_text("x,y\n1,2\n")
    with pytest.raises(ValueError, match=re.escape(name)):
        WRITERS[name]()
    assert file.read_text() == "x,y\n1,2\n"


def test_shards_merge() -> None:
    shards = [lb.explore(d=2, m=12, n=2, samples=5, shard=f"{i}/2") for i in (2, 1)]
    assert (lb.merge(shards).upper == lb.explore(d=2, m=12, n=2, samples=5).upper).all()


def test_verify_raises_at_a_false_claim() -> None:
    lb.fit(domain="cube", d=2, targets=[[0, 1, 1, 0]], n=1, out="out")
    report = lb.verify("out")
    assert report.networks == 1 and "Taken on trust" in repr(report)
    result = Path("out/result.json")
    result.write_text(result.read_text().replace('"upper":1', '"upper":0'))
    with pytest.raises(RuntimeError, match="makes 1 errors"):
        lb.verify(result)


def test_certify_writes_the_chosen_certificates() -> None:
    study = lb.explore(d=2, m=16, n=[1, 2], samples=3)
    assert lb.certify(study, out="proofs", n=1, sample="0..1").certificates == 2
    assert sorted(path.name for path in Path("proofs").glob("*.pbp")) == ["n1-s0.pbp", "n1-s1.pbp"]


def test_a_notebook_gets_the_table_and_the_main_figure_with_text_as_text() -> None:
    import pandas

    fitted = lb.fit([[0], [1], [2]], pandas.Series([0, 1, 0], name="<b>&"), n=[1, 2])
    page = ElementTree.fromstring(f"<div>{fitted._repr_html_()}</div>")
    assert [child.tag.split("}")[-1] for child in page] == ["table", "svg", "details"]
    assert "<b>&" in [cell.text for cell in page.iter("td")]


@pytest.mark.parametrize(
    ("keywords", "error", "words"),
    [
        ({"n": -1}, ValueError, "`n`"),
        ({"n": 1.5}, TypeError, "`n`"),
        ({"n": range(10**12)}, ValueError, "at most 4096"),
        ({"n": None}, ValueError, '`n="1..8"`'),
        ({"samples": 0}, ValueError, "`samples`"),
        ({"seed": 2**64}, ValueError, "`seed`"),
        ({"lambda_": float("nan")}, ValueError, "`lambda_`"),
        ({"domain": "ball"}, ValueError, "uniform"),
        ({"threads": 0}, ValueError, "`threads`"),
        ({"time_limit": -1}, ValueError, "`time_limit`"),
        ({"memory": "1M", "samples": 10**6}, ValueError, "raise `memory`"),
        ({"effort": 2, "exact": True}, ValueError, "drop `effort`"),
        ({"points": [[1]]}, ValueError, "take no `d`"),
        ({"d": None, "m": None, "points": "absent.csv"}, FileNotFoundError, "absent.csv"),
        ({"sample": 3}, TypeError, "unexpected keyword 'sample'"),
    ],
)
def test_a_bad_keyword_is_named(
    keywords: dict[str, Any], error: type[Exception], words: str
) -> None:
    with pytest.raises(error, match=re.escape(words)):
        lb.explore(**{"d": 2, "m": 8, "n": 1, **keywords})


def test_the_examples_in_the_docs_run() -> None:
    assert doctest.testmod(lb) == (0, 4)
    page = (Path(__file__).parents[2] / "docs/python.md").read_text("utf-8")
    program = "".join(re.findall("```python(.*?)```", page, re.DOTALL))
    exec(program.replace("m=64", "m=8").replace("samples=200", "samples=2"), {})
