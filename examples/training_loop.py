"""A training loop's outline: many open episodes in one thread, and one batch of requests for each round.

    biogasbench tasks generate --seed 12345 --out my-suite    # never train on the public suites
    python examples/training_loop.py --suite my-suite

`Policy` is a stand-in that learns nothing. Put your sampler and your optimiser in its place.
"""

import argparse
import random
from statistics import fmean

import biogasbench as bb

TASKS_A_STEP = 4
SAMPLES_A_TASK = 2


class Policy:
    def generate(self, requests: list[bb.Request]) -> list[str]:
        program = "from pyadm1 import BiogasPlant\nplant = BiogasPlant('empty')"
        return ["What is the temperature of F1?" if len(r.messages) == 1 else program for r in requests]

    def update(self, conversations: list[bb.Request], rewards: list[float]) -> None:
        print(f"{len(conversations)} episodes, mean reward {fmean(rewards):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suite", default="smoke")
    parser.add_argument("--steps", type=int, default=3)
    arguments = parser.parse_args()
    tasks, policy, rng = bb.load_tasks(arguments.suite, modality="text"), Policy(), random.Random(0)
    with bb.Environment() as environment:
        for _ in range(arguments.steps):
            chosen = rng.choices(tasks, k=TASKS_A_STEP) * SAMPLES_A_TASK
            episodes = [environment.start(task) for task in chosen]
            while waiting := [episode for episode in episodes if not episode.done]:
                replies = policy.generate([episode.request for episode in waiting])
                for episode, reply in zip(waiting, replies, strict=True):
                    episode.step(reply)
            rewards = [episode.grade.score.fidelity / 100 for episode in episodes]
            policy.update([episode.request for episode in episodes], rewards)


if __name__ == "__main__":
    main()
