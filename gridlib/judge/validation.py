"""Try a teacher's problem before any student is judged by it. A slip in it would fail the whole class."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from gridlib.grids.format import Format
from gridlib.grids.grid import GridError
from gridlib.judge.mutants import named_mutants, results
from gridlib.judge.reference import Reference, Test, is_called, shown
from gridlib.judge.slips import SLIPS
from gridlib.judge.suite import Tests
from gridlib.language import _
from gridlib.problems import Problem, ProblemError
from gridlib.problems.field_types import misfits
from gridlib.problems.loading import place_of
from gridlib.problems.mistakes import AnswersLike

FEWEST_TESTS = 20


def validate_fields(problem: Problem) -> None:
    """Raise a ProblemError that names the field at fault, if one can be seen without running anything."""
    if not isinstance(problem.format, Format):
        raise _error(
            problem, _("{name}: format must be a gridlib.Format(...), got {got!r}"), got=problem.format
        )
    wrong = dict(misfits(problem))
    if "samples" in wrong or isinstance(problem.samples, str) or not problem.samples:
        raise _error(problem, _('{name}: samples must be a list of one or more texts, such as ["01/10"]'))
    for field, got in wrong.items():
        raise _error(problem, _("{name}: {field} has the wrong type: {got!r:.200}"), field=field, got=got)
    if not problem.schema.sides or not problem.schema.values:
        raise _error(problem, _("{name}: the limits on the sides and on the cells allow no grid at all"))
    for sample in problem.samples:
        try:
            cases = problem.schema.parse_sample(sample)
        except GridError as error:
            message = _("{name}: the sample {sample!r:.200} cannot be read ({error})")
            raise _error(problem, message, sample=sample, error=error) from None
        with _blaming(problem, _("{place}: guarantee fails ({error})")):
            objections = [*filter(None, map(problem.schema.objection, cases))]
        if not 0 < len(cases) <= problem.format.most_cases:
            objections = [
                _("An input must hold from 1 to {most} cases.").format(most=problem.format.most_cases)
            ]
        if objections:
            message = _("{name}: the sample {sample!r:.200} breaks the problem's own rules. {objection}")
            raise _error(problem, message, sample=sample, objection=objections[0])
    names = [slip.name for slip in SLIPS if slip.name]
    signs = [sign for mistake in problem.mistakes for sign in mistake.signs if isinstance(sign, AnswersLike)]
    for way in (way for sign in signs for way in sign.ways if isinstance(way, str) and way not in names):
        raise _error(
            problem,
            _("{name}: AnswersLike takes one of {names}, got {way!r}"),
            names=", ".join(names),
            way=way,
        )


def validate(reference: Reference, tests: Tests) -> None:
    """Raise a ProblemError if the problem's own functions fail on small inputs."""
    problem = tests.problem
    with _blaming(problem, _("{place}: guarantee or random_grid fails ({error})")):
        tiny = tests.tiny
    with _blaming(problem, _("{place}: one of the families fails ({error})")):
        for family in problem.families:
            tests.of_family(family, min(problem.largest_side, max(problem.schema.sides[0], 8)))
    if len(tiny) < FEWEST_TESTS and len(problem.schema.sides) * len(problem.schema.values) > 4:
        message = _(
            "{name}: only {count} small inputs keep the guarantee, and a check needs {fewest}; add "
            "samples, or a random_grid that keeps it"
        )
        raise _error(problem, message, count=len(tiny), fewest=FEWEST_TESTS)
    some = tiny[:40]
    alone = [reference.expected(test) for test in some]
    again = [Test(problem, test.cases) for test in some]
    reference.prepare(again)
    for test, first, second in zip(some, alone, again, strict=True):
        if first.text != reference.expected(second).text and not problem.accepts:
            raise _error(
                problem,
                _("{name}: plain gives two answers on the input {input!r}; does it keep a global?"),
                input=shown(test),
            )
        if is_called(reference.program) and (
            first.text.strip() == "None" or first.text.startswith(("<", "{"))
        ):
            message = _(
                "{name}: plain must return a number, a word, a list or a grid, but it returns {got:.60} "
                "on the input {input!r}"
            )
            raise _error(problem, message, got=first.text.strip(), input=shown(test))
        with _blaming(problem, _("{place}: accepts fails ({error})")):
            is_accepted = reference.passes_own_test(test, first.text)
        if not is_accepted:
            raise _error(
                problem,
                _("{name}: accepts refuses the plain solution's own answer on the input {input!r}"),
                input=shown(test),
            )
    for mutant in (mutant for mutant in named_mutants(problem) if mutant.is_own and mutant.mistake):
        with closing(results(reference, [(mutant, test) for test in tiny[:100]])) as answers:
            if all(isinstance(answer, str) for answer in answers):
                message = _("{name}: the wrong solution of the mistake {mistake} never gives an answer")
                raise _error(problem, message, mistake=mutant.mistake and mutant.mistake.name)


def _error(problem: Problem, message: str, **values: object) -> ProblemError:
    return ProblemError(message.format(name=problem.name, **values))


@contextmanager
def _blaming(problem: Problem, message: str) -> Iterator[None]:
    try:
        yield
    except ProblemError:
        raise
    except (Exception, SystemExit) as error:
        own_file = getattr(getattr(problem.plain, "__code__", None), "co_filename", "")
        place = place_of(error, own_file, name=problem.name)
        raise ProblemError(message.format(place=place, error=f"{type(error).__name__}: {error}")) from None
