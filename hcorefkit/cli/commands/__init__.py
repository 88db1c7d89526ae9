"""One module a subcommand, each with a `command`; a module is imported only when it runs."""
