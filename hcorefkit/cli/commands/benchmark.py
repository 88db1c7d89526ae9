"""`hcorefkit benchmark`"""

from typing import Any

import click
from click.core import ParameterSource

from hcorefkit.cli.comparing import by_name, check_output, comparing_options, print_report
from hcorefkit.cli.options import reported
from hcorefkit.cli.system_options import SPEC_HELP, device_option


@click.command()
@click.argument("data", nargs=-1)
@click.option("--system", "-s", "systems", metavar="[NAME=]SPEC", multiple=True, help=SPEC_HELP)
@click.option("--predictions", "-p", metavar="[NAME=]FILE", multiple=True, help="An outside system's output.")
@click.option("--load", metavar="FOLDER", help="Take the rows that --save kept, without running them again.")
@device_option
@comparing_options
def command(
    data: tuple[str, ...],
    systems: tuple[str, ...],
    predictions: tuple[str, ...],
    style: str | None,
    output: str,
    strict: bool,
    **options: Any,
) -> None:
    """Run systems on the annotated DATA, and score them side by side.

    Repeat --system and --predictions for more rows. A system without a linker is scored as a detector and,
    if it has one, as a filter. With --load and no DATA, the saved table is shown as it was.

    \b
    Examples:
      hcorefkit benchmark corpus/test --system sieve --system lite --save results
      hcorefkit benchmark --load results -o table.tex
      hcorefkit benchmark corpus/test --load results --predictions mine=out.jsonl
      hcorefkit benchmark corpus/test --system rules --system rules+singleton-cnn
    """
    from hcorefkit.benchmarking.entrants import short_names
    from hcorefkit.benchmarking.runner import benchmark
    from hcorefkit.benchmarking.storage import load_results

    files = by_name(predictions, short_names(predictions))
    check_output(output, [*data, *files.values()], options["save"], options["load"])
    if not data:
        _refuse_all_but_loading()
        result = load_results(options["load"])
        print_report(result if options["references"] else result.without_references(), style, output)
        return
    with reported(strict=strict) as diagnostics:
        result = benchmark(
            data,
            by_name(systems, systems),
            predictions=files,
            diagnostics=diagnostics,
            log=lambda line: click.echo(line, err=True),
            **options,
        )
    print_report(result, style, output)


def _refuse_all_but_loading() -> None:
    context = click.get_current_context()
    if context.params["load"] is None:
        raise click.UsageError("Name the annotated DATA, or a saved benchmark with --load.")
    for parameter in context.command.params:
        given = context.get_parameter_source(parameter.name or "") is ParameterSource.COMMANDLINE
        if given and parameter.name not in ("data", "load", "style", "output", "references"):
            raise click.UsageError(f"{parameter.opts[0]} needs DATA, to score the predictions against.")
