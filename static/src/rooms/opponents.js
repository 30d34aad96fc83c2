// What tells a person's games apart: who they are with.

import { listOf, personName } from "#platform";

/** The other people seated, or else the bots. @param {import("#games/types.js").Wire} summary */
export function othersIn({ seats, you }) {
  const others = Object.keys(seats).filter((seat) => seats[seat].person && seat !== you);
  const people = others.filter((seat) => !seats[seat].bot);
  return listOf((people.length ? people : others).map((seat) => personName(seats[seat], seat)));
}
