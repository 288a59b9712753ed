import { msg } from '@lit/localize';
import type { ReportReason } from '../../core/protocol/moderation';

export const REASONS: Readonly<Record<ReportReason, string>> = {
  abuse: msg('Insults or harassment'),
  name: msg('An offensive or misleading name'),
  cheating: msg('Cheating'),
  other: msg('Something else'),
};
