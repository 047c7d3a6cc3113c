"""Who wins, and how often: by playing many games, or exactly."""

from boardwright._public import publish as _publish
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

_publish(globals())
