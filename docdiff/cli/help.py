"""Lists a command's options under headings, which are the same for every command."""

import click

_HEADINGS = {
    "Input": "--repo --build --doxyfile",
    "Periods": "--by --since --until --last --timezone",
    "Output": "--format --output --update --template --into --leftovers --full --key --report-url --dry-run --strict",
    "Forge": "--forge --server --api-url --repository --change --commit --revision",
    "CI job": "--recipe --install-from",
    "Gates": "--fail-on --allow-undecided --count-inferred",
    "What is read": "--include --exclude --private-scope --pages --baseline --layout-threshold",
    "Deploys and their source": "--docs-branch --source-repo --source-pattern",
    "Links": "--site-url --site-folder --repository-url --ticket-url --ticket-pattern",
}
_THE_REST = "General"
_WIDEST_TERM = 26
"""An option that is longer than this gets a line to itself."""


class GroupedHelp(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        heading_of = {flag: heading for heading, flags in _HEADINGS.items() for flag in flags.split()}
        rows: dict[str, list[tuple[str, str]]] = {heading: [] for heading in (*_HEADINGS, _THE_REST)}
        for option in self.get_params(ctx):
            if isinstance(option, click.Option) and (row := option.get_help_record(ctx)):
                rows[heading_of.get(max(option.opts, key=len), _THE_REST)].append(row)
        width = max(len(term) for own in rows.values() for term, _ in own if len(term) <= _WIDEST_TERM)
        for heading, own in rows.items():
            if own:
                with formatter.section(heading):
                    # Padding the terms starts the descriptions of all groups in one column.
                    formatter.write_dl([(term.ljust(width), text) for term, text in own], col_max=width)
