"""`python -m gridlib.course.worksheets docs/homework.md` writes the page of homework problems."""

import sys
from pathlib import Path

from gridlib.course.worksheets.sheets import homework_markdown
from gridlib.course.writing import write_whole

if __name__ == "__main__":
    write_whole(Path(sys.argv[1]), homework_markdown().encode())
