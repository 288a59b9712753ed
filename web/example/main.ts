import { ContextMenu, EcoOpeningBar, type MotifEvents } from 'halfboard-web/components';
import 'halfboard-web/components.css';
import { attachEngine, createGame, type Engine, type Game } from 'halfboard-web/tree';

const PGN = `[White "White"] [Black "Black"] [Result "1-0"]
{ A queen sacrifice that every beginner meets once. }
1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6? (4... Nf6 { keeps the game going })
5. Nxe5! Bxd1?? (5... dxe5 6. Qxg4 $16) 6. Bxf7+ Ke7 7. Nd5# 1-0`;

const CENTIPAWNS = { p: 100, n: 300, b: 300, r: 500, q: 900 };

/** An engine is anything that reports on a position. This one counts the material. */
const counter: Engine = {
  id: 'Material',
  analyse({ fen }, report) {
    const board = fen.slice(0, fen.indexOf(' '));
    const count = (letter: string) => board.split(letter).length - 1;
    const cp = Object.entries(CENTIPAWNS).reduce(
      (sum, [type, worth]) => sum + worth * (count(type.toUpperCase()) - count(type)),
      0,
    );
    report({ cp });
  },
};

const components = [...document.querySelectorAll('section > *')].filter((each) => 'game' in each);
const openingBar = components.find((each) => each instanceof EcoOpeningBar);
const menu = components.find((each) => each instanceof ContextMenu);

/** Giving a component a new game unsubscribes it from the old one. */
function show(game: Game): void {
  for (const component of components) component.game = game;
  attachEngine(game, counter);
  game.subscribe('tree', () => document.querySelector('pre')?.replaceChildren(game.getPgn()));
}

function on<T extends keyof MotifEvents>(
  type: T,
  listener: (event: CustomEvent<MotifEvents[T]>) => void,
): void {
  document.addEventListener(type, listener as EventListener);
}

on('motif-fen-load', ({ detail }) => show(createGame(detail.fen)));
on('motif-move-menu', (request) => {
  request.preventDefault();
  menu?.open(request.detail.nodeId, request.detail);
});

// A book can also be an address, such as a Halfboard server's /api/v1/openings.
if (openingBar) {
  openingBar.book = {
    openings: {
      'rnbqkbnr/ppp2ppp/3p4/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq': ['C41', 'Philidor Defence'],
    },
  };
}

show(createGame(PGN));
