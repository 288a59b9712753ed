import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import '../../widgets/board/board';
import type { Diagram } from '../../core/chess/diagram';
import type { Color } from '../../core/chess/piece';
import { parsePlacement } from '../../core/chess/placement';
import { callFor } from '../../domain/moderator/calls';
import './how-it-works.css';

const OWN_HALF: Diagram = {
  board: '8/8/8/8/2B1P3/2N2N2/PPPP1PPP/R1BQK2R',
  lastMove: { from: 'f1', to: 'c4' },
  inCheck: null,
};
const GUESSES = parsePlacement('3qk3/5ppp/2n5/4p3/8/8/8/8');

const STEPS = [
  [
    msg('Half a board'),
    msg('The rules are those of chess, but the other side’s pieces are hidden from you.'),
  ],
  [
    msg('Listen closely'),
    msg(
      'A moderator calls every move, capture, check and failed try, and under Table rules never names a square.',
    ),
  ],
  [
    msg('Touch and move'),
    msg('Try a move. If it is illegal you try again, with the piece that you touched.'),
  ],
  [
    msg('Track your guesses'),
    msg('Drag phantoms to where you think they stand. The end reveals the truth.'),
  ],
];

/** An illustration of what a player sees in a blind game. */
export function sampleGame(): TemplateResult {
  const said = (by: Color, text: string) =>
    callFor({ by, text, ply: 0 }, { mode: 'blind', truth: null }).text;
  return html`
    <figure
      class="sample-game"
      role="img"
      aria-label=${msg("White's view of a blind game: their own pieces, and guesses at Black's")}
    >
      <hb-board .diagram=${OWN_HALF} .phantomPieces=${GUESSES}></hb-board>
      <div class="sample-game-calls">
        <p class="card">${said('w', 'white_moved')}</p>
        <p class="card attempt">${said('b', 'illegal_move')}</p>
        <p class="card">${said('b', 'black_moved')}</p>
        <p class="card turn">${msg('Your move')}</p>
      </div>
    </figure>
  `;
}

export function howItWorks(): TemplateResult {
  return html`
    <section class="how-it-works">
      <h2 class="small-heading">${msg('How blind chess works')}</h2>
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
