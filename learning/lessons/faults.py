from model.errors import Refusal


class LessonFault(Refusal):
    """Whoever edits a file needs the field's name, and whoever writes on the page has never seen it."""

    def __init__(self, in_file: str, on_page: str) -> None:
        super().__init__(in_file)
        self.on_page = on_page
