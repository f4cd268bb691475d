from dashboard.shell.feature import Feature


class TeacherSide(Feature):
    folder = "teacher"
