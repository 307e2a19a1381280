"""Sum up a run of mutmut, and fail if too few mutants were killed."""

import json
import sys
from collections import Counter
from pathlib import Path

SURVIVED = (0, 5, 33)  # mutmut's codes for tests that passed, or that never reach the mutant
FLOOR = 0.90  # of all mutants, those that cannot change a result included


def main():
    total, alive = Counter(), Counter()
    for path in sorted(Path("mutants/dtref").rglob("*.meta")):
        name = str(path.relative_to("mutants/dtref").with_suffix(""))
        for mutant, code in json.loads(path.read_text())["exit_code_by_key"].items():
            if code is None:
                sys.exit(f"{mutant} was not run")
            total[name] += 1
            alive[name] += code in SURVIVED
    for name in total:
        print(f"{name:28}{total[name] - alive[name]:5} of {total[name]:4} killed")
    share = 1 - sum(alive.values()) / sum(total.values())
    print(f"{share:.1%} of {sum(total.values()):,} killed; `mutmut browse` shows the rest")
    sys.exit(share < FLOOR or alive["measures.py"] + alive["discretize.py"] > 0)


if __name__ == "__main__":
    main()
