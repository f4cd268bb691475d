"""What a run shows, as timed sentences and marks. The page reveals each when the playhead reaches its time."""

from dataclasses import dataclass

from learning.guidance.breaks import Reached
from learning.guidance.shortfall import shortfall
from learning.guidance.story import story
from learning.guidance.words import Mark, Sentence, Teller
from model.pausing import paced
from model.runs.run import Run


@dataclass(frozen=True)
class Guidance:
    sentences: list[Sentence]
    marks: list[Mark]

    def up_to(self, time: float) -> list[Sentence]:
        """What may be said with the playhead at this time."""
        latest = {sentence.topic: sentence for sentence in self.sentences if sentence.t <= time}
        return [sentence for sentence in self.sentences if latest.get(sentence.topic) is sentence]


def guide(run: Run, earlier: Reached | None = None) -> Guidance:
    """`earlier` is the furthest that this machine has got before."""
    teller = Teller(run)
    told = [*paced(story(teller)), *paced(shortfall(teller, earlier))]
    sentences = sorted((item for item in told if isinstance(item, Sentence)), key=lambda sentence: sentence.t)
    return Guidance(sentences, [item for item in told if isinstance(item, Mark)])
