"""The names that Java wants for a source: that of its file, and that of the class to run."""

import re

_NOT_CODE = re.compile(
    r"""//[^\n]*|/\*.*?(?:\*/|\Z)|"{3}.*?(?:"{3}|\Z)|"(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?""", re.DOTALL
)
_DECLARATION = re.compile(r"\b(?:class|enum|interface|record)\s+([\w$]+)")


def java_names(source: str) -> tuple[str, str]:
    """The file is named after the public class. The class to run is the one with `main`, in its package.

    >>> java_names("package a; public class Cell {} class Main { static void main() {} }")
    ('Cell.java', 'a.Main')
    """
    code = _NOT_CODE.sub(" ", source)
    depth, name, public, runnable = 0, "Main", list[str](), list[str]()
    for part in re.split("([{}])", code):
        depth += (part == "{") - (part == "}")
        if depth == 0 and (declared := _DECLARATION.search(part)):
            name = declared[1]
            public += [name] * ("public" in re.findall(r"\w+", part[: declared.start()]))
        elif depth == 1 and re.search(r"\bvoid\s+main\s*\(", part):
            runnable.append(name)
    main = next((one for one in [*public, "Main"] if one in runnable), [*runnable, *public, name][0])
    package = re.match(r"\s*package\s+([\w.]+)", code)
    return f"{[*public, main][0]}.java", f"{package[1]}.{main}" if package else main
