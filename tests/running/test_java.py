import pytest

from gridlib.running.java import java_names

MAIN = "public static void main(String[] words) { int[] steps = {1}; }"


@pytest.mark.parametrize(
    ("source", "file", "run"),
    [
        ("public class Boj7576 { MAIN }", "Boj7576", "Boj7576"),
        ("import java.util.*; public final class A { MAIN }", "A", "A"),
        ("class Main {\n    public class Node { int row; }\n MAIN }", "Main", "Main"),
        ("class Cell {\n public class Inner {} }\npublic class A { MAIN }", "A", "A"),
        ("class Cell {}\n  class A { MAIN }\nclass After {}", "A", "A"),
        ("class Test { MAIN }\npublic class A { MAIN }", "A", "A"),
        ("class Test { MAIN }\nclass Main { MAIN }", "Main", "Main"),
        ("public class Cell {} class A { MAIN }", "Cell", "A"),
        ("/*\npublic class Old {\n*/\n// public class Older {\nclass A { MAIN }", "A", "A"),
        ("class B { char c = '{', d = '\"'; String s = \"\\\"{ //\"; }\npublic class A { MAIN }", "A", "A"),
        ('class B { String s = """\n{\n"""; }\npublic class A { MAIN }', "A", "A"),
        ("// day 1\npackage week.one;\n@SuppressWarnings({})\npublic class A { MAIN }", "A", "week.one.A"),
        ("class Solution { int solution() { return 0; } }", "Solution", "Solution"),
        ("public class A { MAIN", "A", "A"),
        ("", "Main", "Main"),
    ],
)
def test_the_file_and_the_class_to_run(source, file, run):
    assert java_names(source.replace("MAIN", MAIN)) == (f"{file}.java", run)
