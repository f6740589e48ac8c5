"""A table made ready to fit: numbers only, split in two, with its exact fit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from IPython.display import HTML

from lessons_lib.inputs import Array
from lessons_lib.own_data.choose import column_named
from lessons_lib.own_data.features import Category, Feature
from lessons_lib.own_data.holdout import TEST_SHARE
from lessons_lib.regression import Fit
from lessons_lib.tables.report import TableError, shortened, some
from lessons_lib.wording import number


@dataclass(frozen=True, eq=False, repr=False)
class Study:
    table: pd.DataFrame  # as it was read
    reading: str  # the Python that read it
    features: list[Feature]
    X: pd.DataFrame
    y: pd.Series
    fit: Fit  # on every row of X
    seed: int
    X_train: pd.DataFrame
    X_test: pd.DataFrame
    y_train: pd.Series
    y_test: pd.Series

    @property
    def target(self) -> str:
        return str(self.y.name)

    def __repr__(self) -> str:
        names = some(repr(feature.name) for feature in self.features)
        return f"{self.target!r} from {names}, in {len(self.y):,} rows"

    def preview(self) -> HTML:
        """Show both ends of the table, where a title or a total would have slipped in."""
        # Without these classes a notebook would typeset a name such as $x$.
        plain = "tex2jax_ignore mathjax_ignore"
        digits = "{:.10g}".format
        return HTML(self.table.to_html(max_rows=6, max_cols=30, classes=plain, float_format=digits))

    def named(self, names: Sequence[str] | str | None) -> list[Feature]:
        """Return the features with these names, or all of them."""
        known = {feature.name: feature for feature in self.features}
        names = [names] if isinstance(names, str) else names or list(known)
        return [known[column_named(name, list(known), "feature")] for name in names]

    def pair(self, name: str | None = None) -> tuple[Array, Array, tuple[str, str]]:
        """Return x, y and labels for a one-feature view. By default x is the first number."""
        feature = min(self.named(name), key=lambda feature: isinstance(feature, Category))
        labels = shortened(feature.columns[0], 45), shortened(self.target, 30)
        return self.X[feature.columns[0]].to_numpy(), self.y.to_numpy(), labels

    def print_weights(self, **fits: Fit) -> None:
        """Print the weights of some fits side by side, each under the name it is given."""
        names = ["(intercept)", *map(shortened, self.X.columns)]
        weights = {title: [number(w, 5) for w in fit.weights] for title, fit in fits.items()}
        print(pd.DataFrame(weights, index=names).to_string(col_space=12))

    def typical_row(self) -> dict[str, Any]:
        """Return the features of the row that lies nearest the middle of the data."""
        row = int(self._distances.argmin())
        return {feature.name: feature.value(feature.places[row]) for feature in self.features}

    def places(self, row: Mapping[str, Any]) -> list[float]:
        if not isinstance(row, Mapping):
            raise TableError(f"Give the new row as a dictionary, such as {self.typical_row()}.")
        names = [feature.name for feature in self.features]
        given = {column_named(name, names, "feature"): value for name, value in row.items()}
        if lacking := [name for name in names if name not in given]:
            raise TableError(f"The new row needs a value for {some(map(repr, lacking), 100)}.")
        return [feature.place(given[feature.name]) for feature in self.features]

    def encode(self, places: Sequence[float]) -> Array:
        pairs = zip(self.features, places, strict=True)
        return np.concatenate([feature.encode(place)[0] for feature, place in pairs])

    def predict(self, row: Mapping[str, Any]) -> "Prediction":
        """Predict the target for one new row, such as {"size": 1500, "kind": "flat"}."""
        return self.predict_at(self.places(row))

    def predict_at(self, places: Sequence[float]) -> "Prediction":
        x = self.encode(places)
        warnings = [
            f"{shortened(feature.name, 30)} is {feature.written(place)}, but the data run from "
            f"{feature.written(low)} to {feature.written(high)}."
            for feature, place, (low, high) in zip(self.features, places, self.ranges, strict=True)
            if not low <= place <= high
        ]
        if not warnings and self._distance(x) > self._furthest:
            warnings = [
                "each value is within its range, but no row has a combination this unusual."
            ]
        return Prediction(self.target, float(x @ self.fit.slopes + self.fit.intercept), warnings)

    @cached_property
    def ranges(self) -> list[tuple[float, float]]:
        return [(float(f.places.min()), float(f.places.max())) for f in self.features]

    @cached_property
    def _whitening(self) -> tuple[Array, Array]:
        """The mean row, and the map under which the cloud of rows is equally wide every way."""
        X = self.X.to_numpy()
        return X.mean(axis=0), np.linalg.inv(np.linalg.qr(X - X.mean(axis=0), mode="r"))

    def _distance(self, rows: Array) -> Any:
        """Return the leverage of some rows, less the 1/n that every row has."""
        mean, whiten = self._whitening
        return np.sum(((rows - mean) @ whiten) ** 2, axis=-1)

    @cached_property
    def _distances(self) -> Array:
        return self._distance(self.X.to_numpy())

    @cached_property
    def _furthest(self) -> float:
        return float(self._distances.max()) * (1 + 1e-6)

    def plain_code(self) -> str:
        """Return a script that repeats the reading, the test and the fit."""
        used = [self.target, *(feature.name for feature in self.features)]
        return _SCRIPT.format(
            reading=self.reading,
            used=used,
            columns="\n".join(feature.code() for feature in self.features),
            target=self.target,
            share=TEST_SHARE,
            seed=self.seed,
        )


_SCRIPT = """\
import numpy as np
import pandas as pd

import lessons_lib as ll

table = {reading}
rows = table[{used}].dropna()
X = pd.DataFrame(index=rows.index)
{columns}
y = rows[{target!r}]

rng = np.random.default_rng({seed})
X_train, X_test, y_train, y_test = ll.validation.split(X, y, {share}, rng)
y_pred = ll.least_squares(X_train, y_train).predict(X_test)
print("Test RMSE:", np.sqrt(np.mean((y_test - y_pred) ** 2)))
print("Baseline: ", np.sqrt(np.mean((y_test - y_train.mean()) ** 2)))

fit = ll.least_squares(X, y)
print(fit)"""


@dataclass(frozen=True, repr=False)
class Prediction:
    target: str
    value: float
    warnings: list[str]

    def __repr__(self) -> str:
        flags = [f"Extrapolation: {warning}" for warning in self.warnings]
        flags = flags or ["This row lies within the data."]
        return "\n".join([f"Predicted {shortened(self.target)}: {number(self.value)}", *flags])
