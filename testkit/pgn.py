"""Reading PGN in one call, and games that several tests use."""

import io

from halfboard.pgn.game import PgnGame
from halfboard.pgn.reader import read_games
from halfboard.pgn.writer import write_game
from halfboard.records.imports.reading import Import, read_imports

# Black allows a mate in one, and White plays something else before finding it.
MISSED_MATE = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. d3 a6 5. Qxf7# 1-0\n"
MATE_MISSED_THRICE = "1. e4 e5 2. Bc4 Nc6 3. Qf3 d6 4. a3 a6 5. b3 b6 6. h3 a5 *"
DARKBOARD = """[Event "ICC w16"]
[White "Alder"]
[Black "Birch"]
[Result "1-0"]
[Variant ""]

1.   e4 {(:exd3,exf3)}
     f5 {(P1:)}
2.   exf5 {(Xf5:exd5)}
     g5 {(P1:)}
3.   fxg6 {(Xg5,P1:)}
     Nc6 {(P1:) Missing the pawn.}
4.   Qh5 {(:)}
     a6 {(P1:axb6)}
5.   gxh7# {(Xh7,CS,P0:Qh8)}
1-0
"""
QUEEN_LEFT_ALONE = '[BlindRules "wild16"]\n\n1. Nf3 e6 2. d4 Qh4 3. a3 Qxd4 4. h3 *\n'
FOG_GAME = '[Variant "Fog of War"]\n\n1. f3 e5 2. g4 Qh4 3. a3 Qxe1 0-1\n'
LONG_GAME = """
1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Be7 5. e3 O-O 6. Nf3 h6 7. Bh4 b6 8. cxd5 Nxd5 9. Bxe7 Qxe7
10. Nxd5 exd5 11. Rc1 Be6 12. a3 c5 13. dxc5 bxc5 14. Be2 Nd7 15. O-O Rfb8 16. b4 cxb4 17. axb4
Qxb4 18. Nd4 a5 19. Nc6 Qb6 20. Nxb8 Rxb8 21. Qd4 Qxd4 22. exd4 Rb2 23. Bf3 a4 24. Ra1 Rb4 *
"""


def read(content, encoding=None):
    file = io.BytesIO(content.encode() if isinstance(content, str) else content)
    return list(read_games(file, encoding))


def one_game(content):
    (game,) = read(content)
    assert isinstance(game, PgnGame), game
    return game


def movetext(content):
    """The clean movetext, on one line."""
    return " ".join(write_game(one_game(content)).partition("\n\n")[2].split())


def imports(content, rules=None):
    file = io.BytesIO(content.encode() if isinstance(content, str) else content)
    return list(read_imports(file, rules=rules))


def one_import(content, rules=None):
    (read,) = imports(content, rules)
    assert isinstance(read, Import), read
    return read.archived
