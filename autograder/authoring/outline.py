"""Read `solutions/course.toml`: a course's title, order and sets."""

import tomllib
from dataclasses import dataclass
from functools import cache

from autograder.model import Course, UsageError


@dataclass(frozen=True)
class Outline:
    title: str
    chapters: dict[str, str]  # name -> title
    chapter_of: dict[str, str]  # exercise -> chapter, in course order
    sets: dict[str, list[str]]


@cache
def read_outline(course: Course) -> Outline:
    course.require_solutions()
    try:
        data = tomllib.loads(course.outline.read_text(encoding="utf-8-sig"))
        listed = [(name, c["name"]) for c in data["chapters"] for name in c["exercises"]]
        titles = {chapter["name"]: chapter["title"] for chapter in data["chapters"]}
        outline = Outline(data["title"], titles, dict(listed), data.get("sets", {}))
    except KeyError as error:
        raise UsageError(f"{course.outline} lacks the setting {error}; add it.") from error
    except (ValueError, TypeError) as error:
        raise UsageError(f"{course.outline} cannot be read ({error}); correct it.") from error
    names = [*titles, *(name for name, _ in listed)]
    for name in names:
        if not str(name).isidentifier() or names.count(name) > 1:
            raise UsageError(f"In {course.outline}, {name!r} must be a Python name, used once.")
    return outline
