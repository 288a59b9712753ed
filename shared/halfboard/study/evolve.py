"""Applying an entry to a study."""

from halfboard.protocol import studies as edits
from halfboard.study import events
from halfboard.study.limits import MAX_RESTORABLE
from halfboard.study.nags import with_nag, without_nag
from halfboard.study.restoring import DeletedLine, graft, latest_at
from halfboard.study.state import Study, game_tags_in, size_of_tags
from halfboard.study.tree import NO_SHAPES, Node


def apply(study: Study | None, study_id: str, entry: events.Entry, size: int) -> Study | None:
    """Return the study after an entry of `size` bytes, or None if that has deleted it."""
    for event in entry.events:
        if isinstance(event, events.Created):
            study = initial(study_id, entry.by, event)
        elif study is None or isinstance(event, events.Deleted):
            return None
        else:
            _evolve(study, entry.by, event)
    if study:
        study.entries += 1
        study.log_bytes += size
        if entry.command is not None:
            study.commands.add((entry.by, entry.command))
    return study


def initial(study_id: str, owner: str, created: events.Created) -> Study:
    line: list[Node] = []
    for stored in created.nodes:
        node = Node(stored.san, stored.comment, stored.nags, stored.shapes, stored.commands)
        line[stored.depth :] = [node]
        if stored.depth:
            line[-2].children[stored.move] = node
    return Study(
        id=study_id,
        owner=owner,
        game=created.game,
        played=created.played,
        seats=created.seats,
        start_fen=created.start_fen,
        tags=dict(created.tags),
        game_tags=game_tags_in(created.tags) if created.game else None,
        root=line[0],
        moves=len(created.nodes) - 1,
        size=sum(node.size for *_, node in line[0].walk()) + size_of_tags(created.tags),
        leader=owner,
        members=[owner],
    )


def _evolve(study: Study, by: str, event: events.Event) -> None:
    match event:
        case events.Edited(edit=edits.SetTag() as edit):
            _set_tag(study, edit)
        case events.Edited(edit=edits.RestoreVariation(path=path)):
            _restore(study, path)
        case events.Edited(edit, san) if isinstance(edit, edits.NodeEdit):
            _edit_node(study, edit, san)
        case events.Joined():
            study.members.append(by)
        case events.Left():
            study.members.remove(by)
        case events.HandedOver(to):
            study.owner = to
            study.barred.discard(study.person(to))
        case events.TookLead():
            study.leader = by
        case events.ReadOnlySet(on):
            study.is_read_only = on
        case events.BarredSet(person, on):
            (study.barred.add if on else study.barred.discard)(person)
    if study.leader not in study.members or not study.may_edit(study.leader):
        study.leader = study.owner


def _set_tag(study: Study, edit: edits.SetTag) -> None:
    study.size -= size_of_tags(study.tags)
    if edit.value is None:
        del study.tags[edit.name]
    else:
        study.tags[edit.name] = edit.value
    study.size += size_of_tags(study.tags)


def _restore(study: Study, path: tuple[str, ...]) -> None:
    line, parent = latest_at(study.deleted, path), study.root.find(path[:-1])
    if line and parent:
        study.deleted.remove(line)
        graft(parent, line)
        sizes = [node.size for *_, node in study.root.walk()]
        study.moves, study.size = len(sizes) - 1, sum(sizes) + size_of_tags(study.tags)


def _edit_node(study: Study, edit: edits.NodeEdit, san: str) -> None:
    parent = node = study.root
    for move in edit.path:
        parent, node = node, node.children[move]
    study.size -= node.size
    match edit:
        case edits.AddMove():
            node.children[edit.move] = Node(san)
            study.moves += 1
        case edits.SetComment():
            node.comment = edit.text or ""
        case edits.ToggleNag():
            node.nags = (with_nag if edit.on else without_nag)(node.nags, edit.nag)
        case edits.SetShapes():
            node.shapes = edit.shapes or NO_SHAPES
        case edits.PromoteVariation():
            parent.children = {edit.path[-1]: node, **parent.children}
        case edits.DeleteVariation():
            place = list(parent.children).index(edit.path[-1])
            study.deleted.append(DeletedLine(edit.path, place, node))
            del study.deleted[:-MAX_RESTORABLE]
            for *_, gone in parent.children.pop(edit.path[-1]).walk():
                study.moves -= 1
                study.size -= gone.size
    study.size += node.size
