"""When a hand was played, from the details that PHH has for it. A time with no zone is UTC."""

import datetime
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from zoneinfo import ZoneInfo

LOCAL = "local"  # the abbreviation that stands for a zone which a site doesn't name

# The sites' abbreviations, and the names of their zones.
_ZONES = {
    abbreviation: zone
    for zone, abbreviations in {
        "UTC": "UTC GMT",
        "America/New_York": "ET EST EDT",
        "America/Chicago": "CT CST CDT",
        "America/Denver": "MT MST MDT",
        "America/Los_Angeles": "PT PST PDT",
        "America/Anchorage": "AKT",
        "Pacific/Honolulu": "HT",
        "America/Halifax": "AT",
        "America/St_Johns": "NT",
        "America/Sao_Paulo": "BRT",
        "America/Argentina/Buenos_Aires": "ART",
        "Europe/London": "WET WEST BST",
        "Europe/Paris": "CET CEST",
        "Europe/Athens": "EET EEST",
        "Europe/Moscow": "MSK",
        "Asia/Kolkata": "IST",
        "Asia/Shanghai": "CCT",
        "Asia/Tokyo": "JST",
        "Australia/Perth": "AWST",
        "Australia/Adelaide": "ACST",
        "Australia/Sydney": "AET AEST",
        "Pacific/Auckland": "NZT",
    }.items()
    for abbreviation in abbreviations.split()
}
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE = re.compile(r"(?<![\d-])(\d{4})([/-])(\d\d?)\2(\d\d?)(?!\d)")
_DATE_IN_WORDS = re.compile(rf"\b({'|'.join(_MONTHS)})[a-z]*\.? (\d\d?),? (\d{{4}})\b", re.I | re.A)
_TIME = re.compile(r"(\d\d?):(\d\d)(?::(\d\d)|(?= [a-z]+ - ))(?: \(?([a-z]{2,5})\b)?", re.I)


def stated_in(header: str) -> dict[str, Any]:
    """The details of the first date and time in a site's header."""
    details: dict[str, Any] = {}
    if date := _DATE.search(header):
        details |= {"year": int(date[1]), "month": int(date[3]), "day": int(date[4])}
    elif date := _DATE_IN_WORDS.search(header):
        month = _MONTHS.index(date[1].lower()) + 1
        details |= {"year": int(date[3]), "month": month, "day": int(date[2])}
    # Only a time with seconds is sure to be no part of a tournament's name.
    if time := max(_TIME.finditer(header), key=lambda time: bool(time[3]), default=None):
        with suppress(ValueError):
            details["time"] = datetime.time(int(time[1]), int(time[2]), int(time[3] or 0))
            details["time_zone_abbreviation"] = time[4].upper() if time[4] else LOCAL
    return with_zone(details)


def with_zone(details: Mapping[str, Any]) -> dict[str, Any]:
    """PHH goes by `time_zone` alone, so an abbreviation that is known fills it in."""
    zone = _ZONES.get(details.get("time_zone_abbreviation", ""))
    return {**details, "time_zone": details.get("time_zone", zone)} if zone else {**details}


def date_of(details: Mapping[str, Any]) -> datetime.date | None:
    """The day as the history gives it, in its own zone."""
    try:
        return datetime.date(*(details[part] for part in ("year", "month", "day")))
    except (KeyError, ValueError, OverflowError):
        return None


def moment_of(details: Mapping[str, Any]) -> datetime.datetime:
    """For putting hands in order. A zone that this system doesn't know is taken for UTC."""
    zone: datetime.tzinfo = datetime.UTC
    with suppress(KeyError, ValueError, OSError):
        zone = ZoneInfo(with_zone(details)["time_zone"])
    day = date_of(details) or datetime.date.min
    return datetime.datetime.combine(day, details.get("time", datetime.time()), zone)
