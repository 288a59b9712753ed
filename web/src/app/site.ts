/** Where other people reach this player's games. A board's screen names the site it is linked to. */
export const site = { origin: location.origin };
