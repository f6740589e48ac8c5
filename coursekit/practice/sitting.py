"""How far a learner has come through one set. It is plain data, so a page can hold it."""

import secrets
from dataclasses import dataclass, field


def new_seed() -> int:
    """A lesson may have seeded Python's own generator, so ask the system."""
    return secrets.randbelow(2**31)


@dataclass
class Sitting:
    planned: list[str]
    # The skills to come. The first is the one on the screen.
    queue: list[str]
    number: int = 1
    # For each skill, whether each of its variants was right at the first try.
    results: dict[str, list[bool]] = field(default_factory=dict)
    # For each skill, the seed of the last variant that was left behind.
    last_seeds: dict[str, int] = field(default_factory=dict)
    notice: str = ""  # Why results are not being kept, if they are not.
    # The rest is about the variant on the screen.
    seed: int = field(default_factory=new_seed)
    typed: dict[str, str] = field(default_factory=dict)
    is_counted: bool = False
    is_solved: bool = False
    shows_working: bool = False

    @property
    def is_repeat(self) -> bool:
        return self.number > len(self.planned)

    def count(self, passed: bool, repeats: bool) -> None:
        """Note the first try at this variant. If the set `repeats`, a miss comes back once."""
        name, later = self.queue[0], self.queue[1:]
        self.is_counted = True
        self.results.setdefault(name, []).append(passed)
        if repeats and not passed and not self.is_repeat and name not in later:
            self.queue.append(name)
        elif passed and later == [name]:  # They have just done it again, of their own accord.
            self.queue.pop()

    def new_numbers(self) -> None:
        self.last_seeds[self.queue[0]] = self.seed
        self.seed, self.typed = new_seed(), {}
        self.is_counted = self.is_solved = self.shows_working = False

    def move_on(self) -> None:
        self.new_numbers()
        self.queue.pop(0)
        self.number += 1
