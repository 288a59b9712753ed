import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import type { Mode } from '../../core/protocol/frames';
import type { HouseBot } from '../../core/protocol/resources';

export function botName({ name }: HouseBot): string {
  return msg(str`${name} bot`);
}

export function botLabel(bot: HouseBot, mode: Mode): TemplateResult {
  const rating = String(bot.ratings[mode]);
  return html`${botName(bot)} <small>${msg(str`Strength ${rating}`)}</small>`;
}

export function botNote({ ratings, description }: HouseBot, mode: Mode): TemplateResult {
  const rating = String(ratings[mode]);
  return html`<strong>${msg(str`Rated ${rating} among the bots.`)}</strong> ${description}`;
}
