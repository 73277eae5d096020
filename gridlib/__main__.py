"""`python -m gridlib` is the `gridlib` command."""

from gridlib.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
