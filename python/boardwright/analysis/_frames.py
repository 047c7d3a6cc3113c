"""Turns a row for each game into a pandas frame or an Arrow table."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from boardwright._arrow import pyarrow
from boardwright._extras import require
from boardwright.analysis._statistics import tally
from boardwright.constants import Termination

if TYPE_CHECKING:
    import pyarrow as pa
    from pandas import DataFrame


class Categories(NamedTuple):
    """A column of names: each row's place among them, or -1 for none."""

    codes: NDArray[np.signedinteger[Any]]
    names: Sequence[str]

    @property
    def labels(self) -> list[str]:
        """The names as UTF-8 can hold them. One that comes from a file's name may be no text."""
        return [name.encode(errors="backslashreplace").decode() for name in self.names]


Frame: TypeAlias = Mapping[str, NDArray[Any] | Categories]


def terminations(column: NDArray[np.int8]) -> Categories:
    """The names of the ways in which the games ended."""
    endings = sorted(tally(column))
    codes = np.zeros(len(Termination) + 1, np.int8)
    codes[endings] = range(len(endings))
    return Categories(codes[column], [Termination(ending).name for ending in endings])


def to_pandas(frame: Frame) -> "DataFrame":
    pandas = require("pandas", "to_pandas()")

    def column(values: NDArray[Any] | Categories) -> Any:
        if not isinstance(values, Categories):
            return values
        return pandas.Categorical.from_codes(values.codes, values.labels)

    made: DataFrame = pandas.DataFrame({name: column(values) for name, values in frame.items()})
    return made


def to_arrow(frame: Frame, seed: int) -> "pa.Table":
    arrow = pyarrow()

    def column(values: NDArray[Any] | Categories) -> Any:
        if not isinstance(values, Categories):
            return values
        codes = arrow.array(values.codes, mask=values.codes < 0)
        return arrow.DictionaryArray.from_arrays(codes, arrow.array(values.labels, arrow.string()))

    columns = {name: column(values) for name, values in frame.items()}
    made: pa.Table = arrow.table(columns, metadata={"seed": str(seed)})
    return made
