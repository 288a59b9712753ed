import { customElement } from 'lit/decorators.js';
import { AsyncResource } from '../../platform/net/async-resource';
import { readSiteLimits } from '../../platform/net/games';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';

let abandonAfter: AsyncResource<number> | undefined;

/** Says how long a player may stay away from a game between people. The operator sets that. */
@customElement('hb-absence-rule')
export class AbsenceRule extends LightElement {
  private readonly seconds = (abandonAfter ??= new AsyncResource(
    async () => (await readSiteLimits()).abandonAfter,
  ));

  constructor() {
    super();
    watch(this, () => this.seconds);
  }

  protected override render(): string {
    const { value } = this.seconds;
    return `Leaving the game for ${value ? duration(value) : 'a few minutes'} loses it.`;
  }
}

function duration(seconds: number): string {
  const [unit, count] = seconds % 60 ? ['second', seconds] : ['minute', seconds / 60];
  return new Intl.NumberFormat('en', { style: 'unit', unit, unitDisplay: 'long' }).format(count);
}
