"""The sections of the lessons that reports refer to. An id stays the same when its heading changes."""

from typing import NamedTuple

from gridlib.language import N_, _


class Section(NamedTuple):
    lesson: str
    heading: str

    @property
    def number(self) -> str:
        return self.lesson.partition("-")[0]


RENAMED_LESSONS = {"06-real-maps": "08-real-maps", "08-speed": "09-speed"}
"""Today's name for each name that is still found in older working copies, sites and problem files."""

SECTIONS = {
    "rows-and-columns": Section("00-start-here", N_("Rows and columns")),
    "edges": Section("00-start-here", N_("At the edge")),
    "negative-index": Section("00-start-here", N_("Why index -1 bites")),
    "flood-fill": Section("01-banner", N_("Erase one letter")),
    "counting-searches": Section("01-banner", N_("Count the searches")),
    "directions": Section("01-banner", N_("Four directions or eight")),
    "mark-on-entry": Section("01-banner", N_("Mark on entry")),
    "recursion": Section("01-banner", N_("Why recursion overflows")),
    "banner-program": Section("01-banner", N_("The whole program")),
    "iceberg-rules": Section("02-iceberg", N_("The problem")),
    "iceberg-by-hand": Section("02-iceberg", N_("By hand")),
    "same-year-sea": Section("02-iceberg", N_("The pitfall")),
    "counting-years": Section("02-iceberg", N_("Which year is it")),
    "two-endings": Section("02-iceberg", N_("Two endings")),
    "search-per-wall": Section("03-walls", N_("A search for every wall")),
    "label-once": Section("03-walls", N_("Label once")),
    "why-a-set": Section("03-walls", N_("Why a set")),
    "modulo": Section("03-walls", N_("The +1 and the modulo")),
    "walls-program": Section("03-walls", N_("The whole program")),
    "outside-flood": Section("04-cheese", N_("Flood the outside")),
    "last-count": Section("04-cheese", N_("The last count")),
    "cheese-cost": Section("04-cheese", N_("What it costs")),
    "ring-paradox": Section("04-cheese", N_("The ring paradox")),
    "forest": Section("05-union-find", N_("A forest of parents")),
    "counting-merges": Section("05-union-find", N_("Count the merges")),
    "short-trees": Section("05-union-find", N_("Keep the trees short")),
    "one-cell-at-a-time": Section("05-union-find", N_("One cell at a time")),
    "time-backwards": Section("05-union-find", N_("The iceberg, backwards")),
    "rings": Section("06-shortest-paths", N_("Rings are distances")),
    "why-not-a-stack": Section("06-shortest-paths", N_("Why not a stack")),
    "path-back": Section("06-shortest-paths", N_("Walk the path back")),
    "many-starts": Section("06-shortest-paths", N_("Many starts at once")),
    "two-searches": Section("06-shortest-paths", N_("Two searches in turn")),
    "state": Section("06-shortest-paths", N_("A search with state")),
    "region-sizes": Section("08-real-maps", N_("Sizes")),
    "threshold": Section("08-real-maps", N_("From a photograph to a grid")),
    "specks": Section("08-real-maps", N_("Drop the specks")),
    "orchards": Section("07-mock-test", N_("Problem A: Orchards")),
    "footbridge": Section("07-mock-test", N_("Problem B: Footbridge")),
    "monsoon": Section("07-mock-test", N_("Problem C: Monsoon")),
    "summary": Section("07-mock-test", N_("The course on one page")),
    "flat-indices": Section("09-speed", N_("Step 4: flat indices")),
    "live-ice": Section("09-speed", N_("Step 5: visit only live ice")),
}


def see_section(id: str) -> str:
    """The sentence that sends a reader to a section, or "" if there is none with this id."""
    if not (section := SECTIONS.get(id)):
        return ""
    return _('See "{heading}" in lesson {number}.').format(heading=_(section.heading), number=section.number)
