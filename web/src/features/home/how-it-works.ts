import { html, type TemplateResult } from 'lit';
import '../../widgets/board/board';
import type { Diagram } from '../../core/chess/diagram';
import { parsePlacement } from '../../core/chess/placement';
import './how-it-works.css';

const OWN_HALF: Diagram = {
  board: '8/8/8/8/2B1P3/2N2N2/PPPP1PPP/R1BQK2R',
  lastMove: { from: 'f1', to: 'c4' },
  inCheck: null,
};
const GUESSES = parsePlacement('3qk3/5ppp/2n5/4p3/8/8/8/8');

const STEPS = [
  [
    'Half a board',
    'The rules are those of chess, but the other side’s pieces are hidden from you.',
  ],
  [
    'Listen closely',
    'A moderator calls every move, capture, check and failed try, and under Table rules never names a square.',
  ],
  [
    'Touch and move',
    'Try a move. If it is illegal you try again, with the piece that you touched.',
  ],
  ['Track your guesses', 'Drag phantoms to where you think they stand. The end reveals the truth.'],
];

/** An illustration of what a player sees in a blind game. */
export function sampleGame(): TemplateResult {
  return html`
    <figure
      class="sample-game"
      role="img"
      aria-label="White's view of a blind game: their own pieces, and guesses at Black's"
    >
      <hb-board .diagram=${OWN_HALF} .phantomPieces=${GUESSES}></hb-board>
      <div class="sample-game-calls">
        <p class="card">White moved</p>
        <p class="card attempt">Black — illegal move</p>
        <p class="card">Black moved</p>
        <p class="card turn">Your move</p>
      </div>
    </figure>
  `;
}

export function howItWorks(): TemplateResult {
  return html`
    <section class="how-it-works">
      <h2 class="small-heading">How blind chess works</h2>
      <ol>
        ${STEPS.map(
          ([title, text]) =>
            html`<li>
              <h3>${title}</h3>
              <p>${text}</p>
            </li>`,
        )}
      </ol>
    </section>
  `;
}
