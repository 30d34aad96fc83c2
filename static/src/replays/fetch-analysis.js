// The server works an analysis out when it is first asked for.

import { api, pageData, withRetry } from "#platform";

const POLL = 400;

/**
 * @param {HTMLElement} place Where a refusal is told. @param {(progress: {}) => void} waiting
 * @returns {Promise<import("./types.js").Analysis>}
 */
export async function fetchAnalysis(place, waiting) {
  for (;;) {
    const answer = await withRetry(place, () => api(`/rooms/${pageData.room}/games/${pageData.number}/analysis`));
    if (answer.chances) return answer;
    waiting(answer);
    await new Promise((done) => setTimeout(done, POLL));
  }
}
