/** What differs between the site and a board's own screen, which says so here. */
export const site = {
  /** Where other people reach this player's games: for a board, the site that it is linked to. */
  origin: location.origin,
  hasFairReview: true,
};
