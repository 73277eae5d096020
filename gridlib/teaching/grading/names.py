"""Tell from the names at the top of a download whose work each file or folder is.

Moodle makes its names in mod/assign/classes/downloader.php, and Canvas in lib/content_zipper.rb.
"""

import re
from collections import Counter
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import NamedTuple

# "Kim Minsu_42_assignsubmission_file" is a folder. With "_main.py" after it, it is a file.
MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z0-9]+(?:_(?P<file>.*))?")
# "kimminsu_LATE_42_9001_main.py" has the student's number, and then the file's.
CANVAS = re.compile(
    r"(?:(?P<name>\w+?)_(?P<late>LATE_|late_)?(?P<id>\d+)|(?P<anonymous>(?:LATE_)?anon_[A-Za-z0-9]+))"
    r"_(?:(?P<number>\d+)_(?P<file>.+)|(?:text|link)\.html)"
)
_HANDED_IN_AGAIN = re.compile(r"-\d+(?=\.\w+$)")


class Student(NamedTuple):
    name: str
    id: str = ""
    """The number that the course site gives."""
    is_late: bool = False


class Owner(NamedTuple):
    student: Student
    file: str
    """The name that the student gave to the file."""


def owners(is_folder: Mapping[str, bool]) -> dict[str, Owner]:
    """The owner of each name. Students of one name are told apart by their numbers.

    >>> owners({"kimminsu_LATE_42_9001_main-1.py": False}).popitem()[1]
    Owner(student=Student(name='kimminsu', id='42', is_late=True), file='main.py')
    """
    canvas = {name: match for name in is_folder if not is_folder[name] and (match := CANVAS.fullmatch(name))}
    # Canvas gives no two files one number. So hw_1_2_kim.py and hw_1_2_lee.py are two students.
    numbers = Counter((match["id"], match["number"]) for match in canvas.values())
    found = {}
    for name in is_folder:
        if match := MOODLE.fullmatch(name):
            found[name] = Owner(Student(match["name"].strip(), match["id"] or ""), match["file"] or name)
        elif (match := canvas.get(name)) and not match["name"]:
            label = match["anonymous"].removeprefix("LATE_")
            found[name] = Owner(Student(label, "", label != match["anonymous"]), _as_saved(match))
        elif match and (not match["number"] or numbers[match["id"], match["number"]] == 1):
            found[name] = Owner(Student(match["name"], match["id"], bool(match["late"])), _as_saved(match))
        else:
            found[name] = Owner(Student(name if is_folder[name] else PurePosixPath(name).stem), name)
    # Two downloads in one folder may hold a student's work both on time and late.
    late = {student._replace(is_late=False) for student, _file in found.values() if student.is_late}
    for name, (student, file) in found.items():
        if student in late:
            found[name] = Owner(student._replace(is_late=True), file)
    namesakes = Counter(student.name for student in {owner.student for owner in found.values()})
    return {
        name: Owner(student._replace(name=f"{student.name} ({student.id})"), file)
        if student.id and namesakes[student.name] > 1
        else Owner(student, file)
        for name, (student, file) in found.items()
    }


def _as_saved(match: re.Match[str]) -> str:
    """Canvas adds a number to the name of a file that was handed in before."""
    return _HANDED_IN_AGAIN.sub("", match["file"] or match[0])
