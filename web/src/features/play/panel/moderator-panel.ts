import { html, nothing, type TemplateResult } from 'lit';
import type { PlyCursor } from '../../../domain/game/ply-cursor';
import type { LiveGame } from '../../../domain/game/live-game';
import { rulesetOf } from '../../../domain/game/rulesets';
import { canSpeak, stopSpeaking, speak } from '../../../domain/moderator/voice';
import { preferences } from '../../../platform/storage/preferences';
import '../../../widgets/game-options/rules-link';
import '../../../widgets/play-area/call-log';
import '../../../widgets/play-area/moderator-panel.css';

export function moderatorPanel(
  game: LiveGame,
  cursor: PlyCursor,
  playing: boolean,
): TemplateResult {
  const { hints, voice } = preferences.current;
  return html`
    <section class="moderator card" aria-label="Moderator">
      <header>
        <h2 class="small-heading">Moderator</h2>
        ${playing ? toggle('Hints', hints, (on) => preferences.set({ hints: on })) : nothing}
        ${canSpeak ? toggle('Voice', voice, switchVoice) : nothing}
      </header>
      <hb-call-log
        .calls=${game.transcript.calls}
        .moves=${game.replay?.moves}
        .ply=${cursor.ply}
        .inThePast=${cursor.inThePast}
        @ply-pick=${({ detail }: CustomEvent<number>) => cursor.goTo(detail)}
      ></hb-call-log>
      ${game.frame?.mode === 'blind' ? html`<hb-rules-link .ruleset=${rulesetOf(game.frame)}></hb-rules-link>` : nothing}
    </section>
  `;
}

function toggle(label: string, on: boolean, set: (on: boolean) => void): TemplateResult {
  const change = ({ target }: Event) => set((target as HTMLInputElement).checked);
  return html`
    <label class="switch">
      <input type="checkbox" role="switch" .checked=${on} @change=${change} />${label}
    </label>
  `;
}

function switchVoice(voice: boolean): void {
  preferences.set({ voice });
  // Speak now, because phones allow speech only after a page has first spoken in response to a tap.
  if (voice) speak([{ text: 'I will call the moves' }]);
  else stopSpeaking();
}
