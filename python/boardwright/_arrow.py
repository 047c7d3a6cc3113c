"""Gives columns to pyarrow, and through it to polars, DuckDB and Parquet."""

from typing import TYPE_CHECKING, Any

from boardwright._extras import require

if TYPE_CHECKING:
    import pyarrow as pa


def pyarrow() -> Any:
    """The library, or an error that says how to install it."""
    return require("pyarrow", "to_arrow()")


class ArrowStream:
    """Lets any library that reads Arrow take the object as it is."""

    def to_arrow(self) -> "pa.Table":
        raise NotImplementedError

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """`to_arrow()`, for any library that reads Arrow."""
        table: Any = self.to_arrow()
        return table.__arrow_c_stream__(requested_schema)
