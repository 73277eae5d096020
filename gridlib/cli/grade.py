"""`gridlib grade`: check a download of submissions, and write one row a student."""

import argparse
import re
import sys
import tempfile
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path

from tqdm import tqdm

from gridlib.course.shipped import course_folder
from gridlib.course.status_line import StatusLine
from gridlib.course.suites import cache_folder, tests_of
from gridlib.judge.reference import Reference
from gridlib.language import _
from gridlib.problems import Problem, ProblemError, find_problem, is_shipped
from gridlib.problems.handout import Handout
from gridlib.running.isolated import require_isolation
from gridlib.running.local import LocalRunner
from gridlib.running.sandbox import IsolationError, Sandbox
from gridlib.teaching.grading import GradingError
from gridlib.teaching.grading.gradebook import Gradebook
from gridlib.teaching.grading.grader import Assignment, Result
from gridlib.teaching.grading.pages import Pages
from gridlib.teaching.grading.programs import Chooser
from gridlib.teaching.grading.scoring import USUAL_POINTS, Groups
from gridlib.teaching.grading.seeding import new_seed, private_suite
from gridlib.teaching.grading.submissions import Submission, find_submissions
from gridlib.teaching.grading.table import NOT_GRADED, Grade, one_line, summary
from gridlib.teaching.grading.toolchain import Toolchain
from gridlib.teaching.grading.workers import grade_all, usual_jobs


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("problem", metavar="PROBLEM", help=_("a name such as causeway, or your own .py file"))
    parser.add_argument(
        "download",
        metavar="FOLDER_OR_ZIP",
        type=Path,
        help=_("a download from Moodle or Canvas, or a file or a subfolder for each student"),
    )
    parser.add_argument(
        "-o", "--output", metavar="GRADES.csv", type=Path, required=True, help=_("an older one is renamed")
    )
    parser.add_argument("--feedback", metavar="DIR", type=Path, help=_("write a page for each student there"))
    parser.add_argument(
        "--points",
        nargs=3,
        type=int,
        default=USUAL_POINTS,
        metavar=("SMALL", "LARGE", "FAST"),
        help=_("the points for each group of tests (default: {small} {large} {fast})").format(
            **USUAL_POINTS._asdict()
        ),
    )
    parser.add_argument("--seed", help=_("repeat the tests of an earlier run, whose table has the seed"))
    parser.add_argument("--command", help=_('run this for each student, for any language: "node {file}"'))
    parser.add_argument(
        "--build", help=_('run this once first, in a scratch folder: "g++ {file} -o program"')
    )
    parser.add_argument("--files", metavar="PATTERN", help=_('which file is the program: "main.py", "*.cpp"'))
    parser.add_argument(
        "--jobs", type=int, default=usual_jobs(), help=_("students at once (here %(default)s)")
    )
    parser.add_argument(
        "--no-isolation", action="store_true", help=_("run the students' code with all your own permissions")
    )


def run(arguments: argparse.Namespace) -> int:
    problem, toolchain = find_problem(arguments.problem), Toolchain(arguments.command, arguments.build)
    _check_options(arguments, problem)
    toolchain.check()
    sandbox = None if arguments.no_isolation else _sandbox(arguments, problem, toolchain)
    submissions = _submissions(arguments, Chooser(toolchain, arguments.files, _namer(arguments, problem)))
    points, seed = Groups(*arguments.points), arguments.seed or new_seed()
    students = [submission.student.name for submission in submissions]
    pages = arguments.feedback and Pages(arguments.feedback, problem.name, points, students)
    # A fault in the problem must show now, and its tests are made once and not by every worker.
    with StatusLine() as status, LocalRunner(heartbeat=status.beat) as runner:
        tests = tests_of(problem, runner, on_preparing=lambda: status.begin("preparing"))
        suite = private_suite(tests, Reference(problem, runner), seed)
    assignment = Assignment(arguments.problem, suite, seed, points, sandbox, has_feedback=bool(pages))

    table = Gradebook(arguments.output, map(Grade.before_grading, submissions), seed=seed, say=_say)
    ready = [submission for submission in submissions if submission.program]
    settled = [Result(Grade.before_grading(one)) for one in submissions if not one.program]
    try:
        with closing(grade_all(assignment, ready, jobs=arguments.jobs)) as results:
            shown = tqdm(results, total=len(ready), unit=_("student"), leave=False, disable=None)
            for number, result in enumerate(chain(shown, settled), start=1):
                table.add(grade := result.grade)
                if pages:
                    pages.write(result)
                _say(f"{number}/{len(submissions)} {grade.student}: {grade.verdict} {grade.mistake}")
    finally:
        if table.is_begun:
            _say(_("Wrote {path}").format(path=table.finish()))
    if pages:
        _say(_("Wrote a page for each student in {path}").format(path=arguments.feedback))
    _say(_("To repeat these tests, add: --seed {seed}").format(seed=seed))
    print(summary(problem, table.grades))
    for grade in table.grades:
        if grade.verdict == NOT_GRADED:
            _say(_("Not graded: {student}. {message}").format(student=grade.student, message=grade.message))
    return 0


def _check_options(arguments: argparse.Namespace, problem: Problem) -> None:
    if isinstance(problem, Handout):
        raise GradingError(_("students can read a handout's answers; grade with the problem's own file"))
    if arguments.output.suffix.lower() != ".csv" or arguments.output.is_dir():
        raise GradingError(_("the output must be a .csv file, got {name}").format(name=arguments.output))
    if arguments.jobs < 1:
        raise GradingError(_("--jobs must be 1 or more, got {jobs}").format(jobs=arguments.jobs))
    if min(arguments.points) < 0:
        raise GradingError(_("--points must be 0 or more"))
    if arguments.feedback and arguments.feedback.resolve() == arguments.download.resolve():
        raise GradingError(_("--feedback must not be the folder of submissions"))


def _sandbox(arguments: argparse.Namespace, problem: Problem, toolchain: Toolchain) -> Sandbox:
    """One that has been seen to work."""
    secrets = [arguments.download, arguments.output.absolute().parent, arguments.feedback, cache_folder()]
    secrets += [Path(tempfile.gettempdir()), course_folder()]
    if not is_shipped(problem):
        secrets += [Path(arguments.problem), None if callable(problem.plain) else Path(problem.plain)]
    try:
        sandbox = Sandbox.of(tools=toolchain.tools(), secrets=filter(None, secrets))
        require_isolation(sandbox)
    except IsolationError as error:
        message = _(
            "nothing was run, because the students' code cannot be isolated here: {cause}\n"
            "Grading needs Linux with bubblewrap 0.7 or newer (sudo apt install bubblewrap, or conda install "
            "bubblewrap). On Windows use WSL 2, and on macOS a virtual machine.\n"
            "To run the code with all your own permissions, add: --no-isolation"
        )
        raise GradingError(message.format(cause=error)) from None
    return sandbox


def _namer(arguments: argparse.Namespace, problem: Problem) -> Callable[[str], bool]:
    """A test of whether a student's word means this problem. No file that a student names is ever loaded."""
    own = {problem.name.lower(), Path(arguments.problem).stem.lower()}

    def is_the_problem(word: str) -> bool:
        name = re.split(r"[/\\]", word.lower())[-1]
        if name.endswith(".py") or not is_shipped(problem):
            return re.sub(r"([-_]handout)?\.py$", "", name) in own
        with suppress(ProblemError):
            return find_problem(name) is problem
        return False

    return is_the_problem


def _submissions(arguments: argparse.Namespace, chooser: Chooser) -> list[Submission]:
    download, output = arguments.download, arguments.output
    ours = [path.resolve() for path in (Path(arguments.problem), arguments.feedback) if path]

    def is_ours(name: str) -> bool:
        is_table = name.lower().endswith(".csv") and name.startswith(f"{output.stem}.")
        return is_table or download.resolve() / name in ours

    submissions, left_out = find_submissions(download, chooser, is_ours=is_ours)
    if not any(one.file or one.is_refused for one in submissions):
        for one in submissions:
            _say(f"{one.student.name}: {one.fault}")
        message = _(
            "no file or subfolder in {download} is one student's program for this problem; "
            "choose among several files with --files, and another language with --command"
        )
        raise GradingError(message.format(download=download))
    for path in left_out:
        _say(_("Left out, as no student's work: {path}").format(path=path))
    return submissions


def _say(line: str) -> None:
    tqdm.write(one_line(line), file=sys.stderr)
