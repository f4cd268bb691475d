"""The experiment that goes with each starter."""

from dataclasses import dataclass

from learning.starters import challenges


@dataclass(frozen=True)
class Experiment:
    question: str
    change: str
    """The one change to try."""
    prompt: str
    """Asks for a prediction."""
    evidence: str
    task: challenges.Challenge

    @property
    def challenge(self) -> str:
        return self.task.text


EXPERIMENTS = {
    "marble-delivery": Experiment(
        question="Does a steeper ramp always get the marble there sooner?",
        change="Change the angle of one ramp.",
        prompt="Will it arrive sooner, later, or miss?",
        evidence="The trail, the contacts and the arrival time.",
        task=challenges.MARBLE,
    ),
    "pass-it-along": Experiment(
        question="How far apart can tiles be and still pass the fall along?",
        change="Move one tile to make a gap wider.",
        prompt="How many tiles will fall?",
        evidence="How many tiles fall, and the first one left standing.",
        task=challenges.TILES,
    ),
    "motor-powered-delivery": Experiment(
        question="What does the motor do to the ball?",
        change="Stop or reverse the motor. Leave everything where it is.",
        prompt="Which way will the ball go?",
        evidence="The ball's speed before and after the wheel, and whether it arrives.",
        task=challenges.MOTOR,
    ),
    "missing-link": Experiment(
        question="Where does this chain break, and what mends it?",
        change="Add one tile, or move one.",
        prompt="Which tile will be the last to fall?",
        evidence="The last tile that falls, before and after your change.",
        task=challenges.MISSING_LINK,
    ),
    "playground-swing": Experiment(
        question="What decides when and where the swing meets the ball?",
        change="Change the release angle, or the cord's length.",
        prompt="Will they meet sooner, later, or not at all?",
        evidence="When and where the ball meets the bob, or how near it comes.",
        task=challenges.SWING,
    ),
    "glide-in-space": Experiment(
        question="What does gravity do to a ball that is already moving?",
        change="Turn gravity up. Keep the same launch.",
        prompt="What shape will the trail be?",
        evidence="The shape of the trail, and the ball's velocity.",
        task=challenges.GLIDE,
    ),
    "newtons-cradle": Experiment(
        question="One bob swings in and one flies out. What if two swing in?",
        change="Give Pendulum 2 the same release angle as Pendulum 1.",
        prompt="How many bobs will fly out?",
        evidence="Which bobs move after the click, and how far they swing.",
        task=challenges.CRADLE,
    ),
    "seesaw-catapult": Experiment(
        question="Does a weight that is half as heavy throw the ball half as far?",
        change="Halve the weight's mass.",
        prompt="Where will the ball come down?",
        evidence="The ball's trail, its top speed and how high it flies.",
        task=challenges.CATAPULT,
    ),
    "rolling-race": Experiment(
        question="Which ball wins the race, and does its mass matter?",
        change="Make the hollow ball ten times as heavy.",
        prompt="In which order will they finish?",
        evidence="The time and the speed at each gate.",
        task=challenges.RACE,
    ),
    "loop-the-loop": Experiment(
        question="How high must a ball start to get round the loop?",
        change="Start the ball level with the top of the loop: set its Y to 160 px.",
        prompt="How far round the loop will it get?",
        evidence="The trail, and the ball's speed at the gate.",
        task=challenges.LOOP,
    ),
    "bucket-lift": Experiment(
        question="How heavy must the ball be to lift the block?",
        change="Change the ball's mass.",
        prompt="Will the block rise? How fast?",
        evidence="How high the block gets, and its speed at each gate.",
        task=challenges.LIFT,
    ),
    "grand-machine": Experiment(
        question="What happens to a long machine when just one link is changed?",
        change="Make Block 1, in the bucket, twice as heavy.",
        prompt="Which part will be the last to move?",
        evidence="The chain of what set off what, and where it stops.",
        task=challenges.GRAND,
    ),
}
"""By the starter's name."""

FREE_PROMPT = "What do you think will happen?"
