"""What the result of every command can do."""

import csv
import html
import io
import json
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from numpy.typing import NDArray

from . import _native
from ._display import Display
from ._keywords import Path
from ._labels import stored_classes
from ._numbers import parsed

if TYPE_CHECKING:
    import pandas

#: A notebook shows at most this many rows of a table.
SHOWN_ROWS = 60
#: The columns of `summary.csv` that hold text, even where it looks like a number.
TEXT_COLUMNS = ("hardest", "name")


def _large_counts(table: str) -> dict[str, list[int | None]]:
    """The columns of whole numbers in a CSV text that a float would round."""
    counts = {}
    for name, *cells in zip(*csv.reader(io.StringIO(table)), strict=True):
        if name not in TEXT_COLUMNS and "".join(cells).isdecimal():
            values = [int(parsed(cell)) if cell else None for cell in cells]
            if any(value and value > 2**53 for value in values):
                counts[name] = values
    return counts


def _cell(text: str) -> str:
    try:
        return f"{float(text):.6g}" if "." in text else html.escape(text)
    except ValueError:
        return html.escape(text)


class Result:
    """The result of a command. It prints as the command's page, and can be pickled."""

    def __init__(self, record: _native.Record, classes: NDArray[Any] | None = None) -> None:
        """`classes` are the labels of `y` in their own type, which the JSON does not keep."""
        self._record = record
        self._given_classes = classes

    @classmethod
    def _from_json(cls, text: str, classes: NDArray[Any] | None) -> Self:
        return cls(_native.Record.from_json(text), classes)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self)._from_json, (self._record.to_json(), self._given_classes)

    @cached_property
    def data(self) -> dict[str, Any]:
        """The contents of its `result.json`."""
        return dict(json.loads(self._record.to_json()))

    @property
    def command(self) -> str:
        """The command that made it, such as "explore"."""
        return self._record.command()

    @property
    def complete(self) -> bool:
        """False if `time_limit` cut it short. What it holds is valid all the same."""
        return self._record.is_complete()

    @property
    def figures(self) -> list[str]:
        """The names of its figures, the main one first."""
        return self._record.figures()

    def svg(self, name: str, *, bare: bool = False) -> str:
        """One of its `figures`, as an SVG document. A `bare` one has no title and no caption."""
        return self._record.svg(name, bare)

    def text(self, *, verbose: bool = False) -> str:
        """The page that the command prints."""
        return self._record.text(verbose)

    def latex(self, *, verbose: bool = False) -> str:
        """The tables of that page, for LaTeX's booktabs."""
        return self._record.latex(verbose)

    def summary(self) -> "pandas.DataFrame":
        """The table of its `summary.csv`."""
        import pandas

        table = self._record.summary_csv()
        if not table.strip('"\n'):
            return pandas.DataFrame()
        counts = _large_counts(table)
        frame = pandas.read_csv(
            io.StringIO(table),
            dtype=dict.fromkeys([*TEXT_COLUMNS, *counts], str),
            keep_default_na=False,
            na_values=[""],
        )
        for name, values in counts.items():
            frame[name] = pandas.Series(values, dtype=object)
        return frame

    def to_pandas(self) -> "pandas.DataFrame":
        """Its table, as a frame."""
        return self.summary()

    def save(self, out: Path) -> None:
        """Writes the folder that the command would have, with its report. A run can go on there."""
        self._record.save(out, {}, Display({}))

    @property
    def _classes(self) -> NDArray[Any]:
        if self._given_classes is None:
            return stored_classes(self.data["settings"]["targets"])
        return self._given_classes

    def __repr__(self) -> str:
        return self.text().rstrip()

    def _repr_html_(self) -> str:
        header, *rows = list(csv.reader(io.StringIO(self._record.summary_csv()))) or [[]]
        head = "".join(f"<th>{html.escape(title)}</th>" for title in header)
        body = "".join(
            "<tr>" + "".join(f"<td>{_cell(cell)}</td>" for cell in row) + "</tr>"
            for row in rows[:SHOWN_ROWS]
        )
        parts = [f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"]
        if len(rows) > SHOWN_ROWS:
            parts.append(f"<p>The first {SHOWN_ROWS} of {len(rows)} rows.</p>")
        if not self.complete:
            parts.append("<p>PARTIAL: the run was stopped. What is shown is valid.</p>")
        for name in self.figures[:1]:
            parts.append(
                self.svg(name).replace("<svg ", '<svg style="max-width: 36em; height: auto" ', 1)
            )
        parts.append(
            f"<details><summary>In words</summary><pre>{html.escape(repr(self))}</pre></details>"
        )
        return "\n".join(parts)
