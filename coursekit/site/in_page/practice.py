"""Practice in a page, which holds the record and the sitting: stopping Python loses neither."""

import re
from collections.abc import Callable
from dataclasses import asdict, dataclass

from coursekit.practice.session import Session, Values
from coursekit.practice.sets import QuestionSet
from coursekit.practice.sitting import Sitting


@dataclass
class Browser:
    """Python cannot reach the storage, so the page hands the record in and takes it back."""

    record: str = ""

    where = "this browser"
    to_start_again = (
        "Clearing this site's data starts a new one, but download your notebooks first."
    )
    to_review = 'To review, open <a href="../practice/review.html">Review</a>.'

    def read(self) -> str:
        return self.record

    def change(self, changed: Callable[[str], str]) -> None:
        self.record = changed(self.record)

    def link(self, notebook: str, heading: str) -> str:
        """Sphinx names a heading by its letters and digits, from the first letter on."""
        anchor = re.sub("[^a-z0-9]+", "-", heading.lower()).lstrip("-0123456789").rstrip("-")
        return f"../notebooks/{notebook}.html#{anchor}"


def answer(questions: Values, sitting: Values | None, record: str, message: Values) -> Values:
    home = Browser(record)
    session = Session(QuestionSet(**questions), home, Sitting(**sitting) if sitting else None)
    frame = session.answer(message)
    return {"frame": frame, "sitting": asdict(session.sitting), "record": home.record}
