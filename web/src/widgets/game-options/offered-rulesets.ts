import { AsyncResource } from '../../platform/net/async-resource';
import { listRulesets } from '../../platform/net/games';
import type { OfferedRuleset } from '../../core/protocol/resources';

let offered: AsyncResource<readonly OfferedRuleset[]> | undefined;

/** The server's rulesets, fetched when a page first needs them. */
export function offeredRulesets(): AsyncResource<readonly OfferedRuleset[]> {
  return (offered ??= new AsyncResource(listRulesets));
}
