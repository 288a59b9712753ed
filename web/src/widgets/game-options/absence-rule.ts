import { msg, str } from '@lit/localize';
import { customElement, property } from 'lit/decorators.js';
import type { TimeControl } from '../../core/protocol/frames';
import { describeDuration, isCorrespondence } from '../../domain/game/clock';
import { AsyncResource } from '../../platform/net/async-resource';
import { readSiteLimits } from '../../platform/net/games';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';

let abandonAfter: AsyncResource<number> | undefined;

/** Says how long a player may stay away from a game between people. The operator sets that. */
@customElement('hb-absence-rule')
export class AbsenceRule extends LightElement {
  @property({ attribute: false }) clock: TimeControl | null = null;
  private readonly seconds = (abandonAfter ??= new AsyncResource(
    async () => (await readSiteLimits()).abandonAfter,
  ));

  constructor() {
    super();
    watch(this, () => this.seconds);
  }

  protected override render(): string {
    if (isCorrespondence(this.clock)) return msg('Being away never loses, if you move in time.');
    const { value } = this.seconds;
    if (!value) return msg('Leaving the game for a few minutes loses it.');
    return msg(str`Leaving the game for ${describeDuration(value)} loses it.`);
  }
}
