"""The sites' text histories. A module for each gives its wording, and one builder does the rest."""

from stud8.history.sites import bovada, fulltilt, kingsclub, pokerstars, winamax, winning

SITES = (
    pokerstars.SITE,
    fulltilt.SITE,
    fulltilt.LATE_SITE,
    winning.SITE,
    winamax.SITE,
    kingsclub.SITE,
    bovada.SITE,
)
