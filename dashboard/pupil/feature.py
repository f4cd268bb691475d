from dashboard.shell.feature import Feature


class PupilSide(Feature):
    folder = "pupil"
