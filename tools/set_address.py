"""Record the repository's public address, and write the README's Binder and site links."""

import argparse
import re
from pathlib import Path

from address import Address
from lesson_source import ROOT, lessons


def ways_in(address: Address) -> str:
    first = address.binder(lessons()[0].learner_path)
    return (
        f"[![Open in Binder](https://mybinder.org/badge_logo.svg)]({first}) runs the lessons with "
        "nothing to install. If Binder is full or down, use the command above, or read them on "
        f"the [course site]({address.site})."
    )


def lesson_table(address: Address | None) -> str:
    rows = ["| Lesson | Solved |" + " Binder |" * bool(address)]
    rows.append("|---" * (3 if address else 2) + "|")
    for lesson in lessons():
        own, solved = (
            p.relative_to(ROOT).as_posix() for p in (lesson.learner_path, lesson.solved_path)
        )
        live = f" [run]({address.binder(own)}) |" if address else ""
        rows.append(f"| [{lesson.title}]({own}) | [read]({solved}) |{live}")
    return "\n".join(rows)


def replace_section(text: str, name: str, content: str) -> str:
    start, end = f"<!-- {name} -->", f"<!-- /{name} -->"
    if start not in text or end not in text:
        raise ValueError(f"README.md has lost the lines {start} and {end}. Put them back.")
    return f"{text.partition(start)[0]}{start}\n{content}\n{end}{text.partition(end)[2]}"


def set_address(address: Address, root: Path = ROOT) -> None:
    readme = (root / "README.md").read_text("utf-8")
    readme = replace_section(readme, "binder", ways_in(address))
    readme = replace_section(readme, "lessons", lesson_table(address))
    project = (root / "pyproject.toml").read_text("utf-8")
    project = re.sub(r"^address = .*$", f'address = "{address.url}"', project, flags=re.MULTILINE)
    (root / "README.md").write_text(readme, "utf-8", newline="\n")
    (root / "pyproject.toml").write_text(project, "utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("address", help="https://github.com/OWNER/REPOSITORY")
    try:
        set_address(Address.parse(parser.parse_args().address))
    except ValueError as error:
        parser.error(str(error))
    print("Wrote README.md and pyproject.toml. Commit and push them.")


if __name__ == "__main__":
    main()
