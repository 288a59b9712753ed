"""What clients are shown of a study."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from halfboard.game.names import ERASED_NAME, Names
from halfboard.pgn.game import Bracket, Comment, Item, Nag, PgnGame, PgnResult, San
from halfboard.pgn.writer import write_game
from halfboard.protocol.studies import PeopleFrame, StudyPerson
from halfboard.rules.types import Color
from halfboard.study.played import as_played
from halfboard.study.state import SEAT_TAGS, Study, with_game_tags
from halfboard.study.tree import Node
from halfboard_gateway.studies.comments import add_comment, comment_of

_RESULTS: dict[str | None, PgnResult] = {"1-0": "1-0", "0-1": "0-1", "1/2-1/2": "1/2-1/2"}


def named_tags(tags: dict[str, str], seats: dict[Color, str], names: Names) -> dict[str, str]:
    return tags | {
        SEAT_TAGS[color]: names[player].name if player in names else ERASED_NAME
        for color, player in seats.items()
    }


def pgn_of(study: Study, names: Names) -> str:
    """Write the tree as it stands."""
    tags = named_tags(study.tags, study.seats, names)
    movetext = list(_movetext(study.root, study.start_board().ply()))
    result = _RESULTS.get(tags.get("Result"), "*")
    return write_game(PgnGame(list(tags.items()), study.start_fen, (), movetext, result))


def exported_pgn(study: Study, names: Names) -> str:
    """Write the study with its game, if it has one, as the main line."""
    if not (study.game or study.played) or not study.root.find(study.played):
        return pgn_of(study, names)
    root = as_played(study.root, study.played)
    if not study.played and study.root.children:
        # With no move to replace, PGN has no place for a variation.
        root.comment = " ".join(filter(None, [root.comment, "Not played:", *_in_words(study)]))
    tags = with_game_tags(study.tags, study.game_tags)
    return pgn_of(replace(study, root=root, tags=tags), names)


def people_view(
    study: Study, viewer: str | None, present: Sequence[str], onlookers: int, names: Names
) -> PeopleFrame:
    people = [
        StudyPerson(
            person := study.person(player),
            names[player].name,
            names[player].username,
            you=player == viewer,
            owner=player == study.owner,
            leader=player == study.leader,
            present=player in present,
            barred=person in study.barred,
        )
        for player in dict.fromkeys([*study.members, *present])
        if player in names
    ]
    may_edit = viewer is not None and study.may_edit(viewer)
    return PeopleFrame(people, onlookers, study.is_read_only, may_edit)


def _in_words(study: Study) -> Iterator[str]:
    moves = Node(children=study.root.children)
    for item in _movetext(moves, study.start_board().ply()):
        if isinstance(item, San):
            yield f"{item.ply // 2 + 1}{'…' if item.ply % 2 else '.'} {item.text}"
        elif isinstance(item, Comment):
            add_comment(words := Node(), item.text)
            yield words.comment
        elif isinstance(item, Bracket):
            yield item.value


def _movetext(root: Node, first_ply: int) -> Iterator[Item]:
    yield from _remarks(root)
    # A node on the stack stands for all the moves after it.
    stack: list[list[Item] | tuple[Node, int]] = [(root, first_ply)]
    while stack:
        if isinstance(top := stack.pop(), list):
            yield from top
        elif top[0].children:
            node, ply = top
            main, *others = node.children.values()
            yield from (San(main.san, ply), *_remarks(main))
            stack.append((main, ply + 1))
            for other in reversed(others):
                opening: list[Item] = [Bracket.OPEN, San(other.san, ply), *_remarks(other)]
                stack += [[Bracket.CLOSE], (other, ply + 1), opening]


def _remarks(node: Node) -> Iterator[Item]:
    yield from map(Nag, node.nags)
    if comment := comment_of(node):
        yield Comment(comment)
