"""What a student's code may use."""

from dataclasses import dataclass

GB = 2**30
MEMORY = 2 * GB
# Libraries reserve far more addresses than they fill.
ADDRESSES = 2 * MEMORY
LARGEST_FILE = 50 * 2**20
PROCESSES = 32
LONGEST_REPLY = 20 * 2**20

TOO_MUCH_MEMORY = f"used over {MEMORY // GB} GB of memory"


@dataclass(frozen=True)
class Patience:
    """For one statement or one check. Processor time, so that a busy computer costs no marks."""

    seconds: float = 20

    @property
    def by_the_clock(self) -> float:
        """For code that sleeps or waits."""
        return 6 * self.seconds
