"""Publication dates as ISO 8601, to the precision that the record has."""

import re

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE = re.compile(r"([0-9]{4})\s*([0-9]{1,2}|[a-z]+)?\s*([0-9]{1,2}(?![0-9]))?")


def iso_date(text: str) -> str:
    """From `20020916`, `2002 9 16`, `2002 Sep-Oct` or `2002 Fall`. Empty if there is no year."""
    match = _DATE.search(text.lower())
    if not match:
        return ""
    year, month, day = match.groups("")
    number = _MONTHS.index(month[:3]) + 1 if month[:3] in _MONTHS else int(month) if month.isdigit() else 0
    if not 1 <= number <= 12:
        return year
    return f"{year}-{number:02}-{int(day):02}" if day else f"{year}-{number:02}"
