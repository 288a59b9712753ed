import { msg } from '@lit/localize';
import type { TemplateResult } from 'lit';
import { MODE_NAMES, MODES } from '../../domain/game/modes';
import type { Mode } from '../../core/protocol/frames';
import { site } from '../../platform/router/site';
import { segments } from '../../platform/ui/segments';

export function modeChoice(chosen: Mode, choose: (mode: Mode) => void): TemplateResult {
  const modes = MODE_NAMES.filter((mode) => mode !== 'fog' || site.hasFog);
  return segments({
    name: 'mode',
    legend: msg('Game'),
    options: modes.map((mode) => [mode, MODES[mode].name]),
    chosen,
    choose,
    note: MODES[chosen].summary,
  });
}
