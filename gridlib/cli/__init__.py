"""The `gridlib` command: arguments in, messages out. Each subcommand is a module of this package."""
