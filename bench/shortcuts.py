"""Which learners with one shortcut pass a default run of `conform`, on each of five seeds."""

from spec_tests.oracle.faulty import FIRST_SHORTCUTS, SECOND_SHORTCUTS
from spec_tests.peers.test_faulty_learners import learners_of, shortcuts_left


def main() -> None:
    print("| set | seed | caught | passed |\n| --- | --: | --: | --- |")
    for name, kinds in (("first", FIRST_SHORTCUTS), ("second", SECOND_SHORTCUTS)):
        for seed in range(5):
            left = [n for each in learners_of(kinds) for n in shortcuts_left(kinds, each, seed)]
            print(f"| {name} | {seed} | {len(kinds) - len(left)} | {', '.join(left)} |", flush=True)


if __name__ == "__main__":
    main()
