"""`halfboard analyse`."""

from pathlib import Path
from typing import Annotated

import typer

from halfboard.protocol.analysis import DEFAULT_NODES, MAX_NODES
from halfboard.runtime.programs import find_program, usable_cores
from halfboard_cli.review.pgn_input import Encoding, PgnFile, PgnInput, Rules


def analyse(
    file: PgnFile,
    nodes: Annotated[
        int, typer.Option(min=1, max=MAX_NODES, help="The budget for each position.")
    ] = DEFAULT_NODES,
    as_json: Annotated[bool, typer.Option("--json", help="Write one result a line.")] = False,
    as_pgn: Annotated[bool, typer.Option("--pgn", help="Write annotated PGN.")] = False,
    fair: Annotated[
        bool, typer.Option("--fair", help="Have the coach judge blind and fog games.")
    ] = False,
    svg: Annotated[
        Path | None,
        typer.Option(
            dir_okay=False, help="Also draw graphs: NAME.svg for game 1, then NAME-2.svg and so on."
        ),
    ] = None,
    workers: Annotated[
        int | None, typer.Option(min=1, max=256, help="Engines.", show_default="one a core")
    ] = None,
    encoding: Encoding = None,
    rules: Rules = None,
) -> None:
    """Have Stockfish judge every move of a file's games. No server is needed."""
    import asyncio

    from halfboard_cli.review.batch import analyse_in_order
    from halfboard_cli.review.fair import review_in_order
    from halfboard_cli.review.outputs import Outputs

    if as_json and as_pgn:
        raise typer.BadParameter("choose one of --json and --pgn")
    if fair and (as_pgn or svg):
        raise typer.BadParameter("--fair writes a report or --json, and no PGN or graph")
    find_program("stockfish")
    source, workers = PgnInput(file, encoding, rules), workers or usable_cores()
    if fair:
        asyncio.run(review_in_order(source.with_hidden_pieces(), nodes, workers, as_json))
        raise source.exit()
    outputs = Outputs("json" if as_json else "pgn" if as_pgn else "report", svg)
    games = (each.game for each in source)
    asyncio.run(analyse_in_order(games, nodes, workers, outputs.write))
    raise source.exit()
