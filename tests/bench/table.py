"""The printed table."""

from pipeline import Usage
from row import Row

LAYOUT = "{:<20} {:<10} {:>7} {:>7} {:>6} {:>6} {:>4} {:>5} {}"
HEADER = LAYOUT.format("row", "against", "ours s", "its s", "ratio", "target", "MB", "its", "")


def figure(number: float) -> str:
    """Three significant digits, with no exponent."""
    decimals = sum(number < bound for bound in (99.95, 9.995, 0.9995, 0.09995, 0.009995))
    return f"{number:.{decimals}f}"


def over_memory(row: Row, ours: Usage, other: Usage) -> bool:
    if row.max_memory_ratio and ours.megabytes > row.max_memory_ratio * other.megabytes:
        return True
    return row.max_megabytes is not None and ours.megabytes > row.max_megabytes


def result(row: Row, ours: Usage, other: Usage, cpu_time: bool) -> tuple[str, str]:
    """The verdict on a row, and its line."""
    our_time, other_time = (usage.cpu if cpu_time else usage.wall for usage in (ours, other))
    ratio = row.size * other_time / our_time
    verdict = "short" if ratio < row.target else "heavy" if over_memory(row, ours, other) else "ok"
    return verdict, LAYOUT.format(
        row.name,
        row.label or row.other.peer,
        figure(our_time),
        ("~" if row.other.fraction < 1 else "") + figure(other_time),
        figure(ratio),
        f"{row.target:g}" if row.target else "-",
        round(ours.megabytes),
        round(other.megabytes),
        verdict,
    )
