"""The spread of a class's predictions, for the projector and for each pupil. It is given no names."""

from bokeh.models import ColumnDataSource, Range1d

from dashboard.pupil.predictions.answers import Predictions
from dashboard.ui import figures
from model.language.messages import Message
from model.language.reader import Reader

_HEADROOM = 1.2


class SpreadFigure:
    """Choices are named under it in HTML, which wraps and is read aloud; so their bars span its whole width."""

    def __init__(self, text_size: str) -> None:
        self._across, self._up = Range1d(), Range1d()
        self._plot = plot = figures.plain_figure(
            Message("The class’s predictions"), x_range=self._across, y_range=self._up, min_border=0
        )
        plot.yaxis.visible = plot.grid.visible = False
        plot.xaxis.major_label_text_font_size = text_size
        self._bars = ColumnDataSource({"x": [], "count": [], "width": [], "text": [], "about": []})
        self._result_bar = ColumnDataSource({"x": [], "count": []})
        self._result_line = ColumnDataSource({"x": []})
        bars = plot.vbar(x="x", top="count", width="width", source=self._bars, line_color=None)
        result_bar = plot.vbar(x="x", top="count", width=0.8, source=self._result_bar, line_color=None)
        result_line = plot.vspan(x="x", source=self._result_line, line_width=4, line_dash=[10, 6])
        counts = plot.text("x", "count", "text", source=self._bars, text_align="center", y_offset=-4)
        counts.glyph.update(text_font={"value": figures.FONT}, text_font_size=text_size, text_font_style="bold")
        figures.themed(bars.glyph, fill_color="domino")
        figures.themed(result_bar.glyph, fill_color="goal")
        figures.themed(result_line.glyph, line_color="good")
        figures.themed(counts.glyph, text_color="text")
        figures.add_hover(plot, ("", "@about"), (Message("Pupils"), "@count"), renderers=[bars])
        self.pane = figures.pane(plot)

    def show(self, shown: Predictions | None, reader: Reader) -> None:
        if shown is None:
            for source in (self._bars, self._result_bar, self._result_line):
                source.data = {str(column): [] for column in source.data}
            return
        spread, is_number = shown.spread, not shown.question.choices
        places, counts = list(spread.counts), list(spread.counts.values())
        about = [reader.say(shown.text(place)) for place in places]
        result, width = [] if shown.result is None else [shown.result], spread.width
        if is_number:
            places, result, (width,) = (
                [shown.question.for_reader(it, reader) for it in own] for own in (places, result, [width])
            )
        self._bars.data = {
            "x": places,
            "count": counts,
            "width": [width * (0.92 if is_number else 0.8)] * len(places),
            "text": list(map(str, counts)),
            "about": about,
        }
        chosen = [] if is_number else result
        self._result_bar.data = {"x": chosen, "count": [spread.counts[place] for place in chosen]}
        self._result_line.data = {"x": result if is_number else []}
        margin, ends = width * (1.5 if is_number else 0.5), places + result or [0]
        self._across.update(start=min(ends) - margin, end=max(ends) + margin)
        self._up.update(start=0, end=max([1, *counts]) * _HEADROOM)
        self._plot.xaxis.visible = is_number
