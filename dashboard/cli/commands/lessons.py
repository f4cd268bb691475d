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
    for known in library.NAMES:
        lesson = library.load(known)
        print(f"{known:<24}{lesson.title:<26}ages {lesson.ages[0]} to {lesson.ages[1]}   {', '.join(lesson.topics)}")
