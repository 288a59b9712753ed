import { expect, test } from 'vitest';
import { usernameProblem } from '../../../src/features/account/usernames';

test.each([
  ['Jürgen', 'Juergen'],
  ['José Núñez', 'Jose_Nunez'],
  ['Weiß', 'Weiss'],
])('%s is told about accents, and offered %s', (typed, offered) => {
  expect(usernameProblem(typed)).toMatch(new RegExp(`without accents.* How about ${offered}\\?$`));
  expect(usernameProblem(offered)).toBe('');
});

test.each(['Jo', 'Юрген', 'pаul'])('%s is told the rule alone', (typed) => {
  expect(usernameProblem(typed)).toMatch(/and _\.$/);
});
