"""Who wins, and how often: by playing many games, or exactly."""

from boardwright.analysis._exact import Odds, exact
from boardwright.analysis._results import Results
from boardwright.analysis._round_robin import round_robin
from boardwright.analysis._simulate import simulate
from boardwright.analysis._statistics import Estimate
from boardwright.analysis._summary import Summary
from boardwright.analysis._tournament import Forfeit, Tournament

__all__ = [
    "Estimate",
    "Forfeit",
    "Odds",
    "Results",
    "Summary",
    "Tournament",
    "exact",
    "round_robin",
    "simulate",
]

# Pickles name a class by its module, and only this one is kept for good.
for _public in (Estimate, Forfeit, Odds, Results, Summary, Tournament):
    _public.__module__ = __name__
