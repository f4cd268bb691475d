from dashboard.cli.output import say
from model.language.messages import Message


def lessons(name: str | None = None, /) -> None:
    """List the lessons that come with chainlab, or print one's file.

    Parameters
    ----------
    name
        The lesson to print.
    """
    from learning.lessons import lessonfile, library

    if name is not None:
        print(lessonfile.dumps(library.load(name)), end="")
        return
    found = {known: library.load(known) for known in library.NAMES}
    width = max(24, *(len(say(lesson.title)) for lesson in found.values())) + 2
    for known, lesson in found.items():
        ages = Message("ages {low} to {high}", low=lesson.ages[0], high=lesson.ages[1])
        print(f"{known:<24}{say(lesson.title):<{width}}{say(ages)}   {', '.join(map(say, lesson.topics))}")
