"""C++ and Java solutions of the judges that make a call."""

import shutil

import pytest

from gridlib.problems import ProblemError, find_problem
from gridlib.running import Command, read_program
from gridlib.running.local import LocalRunner

# Each gives back something of its input, so that the reading and the writing both show.
CPP_METHOD = """
class Solution {
public:
    int numIslands(vector<vector<char>>& grid) {
        cout << "debugging" << endl;
        return 100 * grid.size() + 10 * grid[0].size() + count(grid[2].begin(), grid[2].end(), '1');
    }
};
"""
CPP_CONSTANT = """
struct Solution {
    int maxAreaOfIsland(const vector<vector<int>>& grid) const { return grid.size(); }
};
"""
CPP_FUNCTION = """
#include <string>
#include <vector>
using namespace std;
int pipe = -1;
vector<int> solution(vector<string> maps) { return {pipe, maps[0][0] - '0', int(maps.size())}; }
int main() { return 3; }
"""
JAVA_METHOD = """
class Solution {
    int depth(int left) { return left == 0 ? 0 : 1 + depth(left - 1); }
    public int maxAreaOfIsland(int[][] grid) {
        System.out.println("debugging");
        return depth(90000) + Arrays.stream(grid[2]).sum();
    }
}
"""
JAVA_FUNCTION = """
package practice;
class Solution {
    public int[] solution(String[] maps) { return new int[] {-1, maps[0].charAt(0) - '0', maps.length}; }
}
"""
JAVA_SYMBOLS = "class Solution { public int numIslands(char[][] grid) { return grid[0][1]; } }"


def run(folder, problem, name, source):
    compiler = "javac" if name.endswith(".java") else "g++"
    if not shutil.which(compiler):
        pytest.skip(f"needs {compiler}")
    (folder / name).write_text(source, encoding="utf-8")
    problem = find_problem(problem)
    program = problem.posed(read_program(folder / name))
    assert problem.posed(program) == program
    with LocalRunner() as runner:
        return runner.run(program, problem.format.write(problem.sample_inputs[0]))


@pytest.mark.parametrize(
    ("problem", "name", "source", "printed"),
    [
        ("154540", "mine.cpp", CPP_FUNCTION, "[-1,9,3]"),
        ("695", "mine.java", JAVA_METHOD, "90003"),
        pytest.param("200", "mine.cpp", CPP_METHOD, "343", marks=pytest.mark.exhaustive),
        pytest.param("154540", "mine.java", JAVA_FUNCTION, "[-1,9,3]", marks=pytest.mark.exhaustive),
        pytest.param("200", "mine.java", JAVA_SYMBOLS, "49", marks=pytest.mark.exhaustive),
        pytest.param("695", "mine.cpp", CPP_CONSTANT, "3", marks=pytest.mark.exhaustive),
    ],
    ids=["cpp-function", "java-method", "cpp-method", "java-function", "java-symbols", "cpp-constant"],
)
def test_the_result_of_the_call_is_all_that_is_printed(problem, name, source, printed, tmp_path):
    outcome = run(tmp_path, problem, name, source)
    assert (outcome.ending, outcome.printed.strip()) == ("finished", printed), outcome.stderr


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("name", "source", "ending", "place"),
    [
        ("mine.cpp", CPP_METHOD.replace("endl", "end_line"), "unbuilt", "mine.cpp:5"),
        ("mine.java", JAVA_SYMBOLS.replace("[1]", "[9]"), "exited", "Solution.java:1"),
    ],
    ids=["cpp", "java"],
)
def test_an_error_names_the_line_of_the_solution(name, source, ending, place, tmp_path):
    outcome = run(tmp_path, "200", name, source)
    assert outcome.ending == ending and place in outcome.stderr


def test_a_program_that_cannot_be_called_is_refused():
    with pytest.raises(ProblemError, match="numIslands"):
        find_problem("200").posed(Command(("node", "mine.js")))
