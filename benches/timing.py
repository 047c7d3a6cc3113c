"""What the benchmarks share: timing, peak memory, and holding a ratio to its target."""

import sys
import time


def best_seconds(jobs, rounds=7, clock=time.process_time):
    """Each named job's least time over interleaved rounds, so that noise hits all alike."""
    best = dict.fromkeys(jobs, float("inf"))
    for _ in range(rounds):
        for name, job in jobs.items():
            start = clock()
            job()
            best[name] = min(best[name], clock() - start)
    return best


def peak_bytes():
    """The most memory that this process has held."""
    # Windows has no such module, and can still run the benchmarks that only time.
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


def check(what, ratio, target):
    """Print a ratio beside its target, and say whether it is met."""
    print(f"{what}: {ratio:.2f}x (target {target}x){'' if ratio >= target else '  UNDER TARGET'}")
    return ratio >= target
