// Lessons, puzzles and the streak belong to the profile. This browser keeps a copy.

import { api, forget, pageData, recall, recallList, remember } from "#platform";

const AT_ONCE = 200;
const DAY = 86_400_000;
export const DAYS = "streak";

const lists = () => [
  DAYS,
  ...Object.keys(pageData.games).flatMap((game) => [
    `learnt.${game}`,
    `puzzles.solved.${game}`,
    `puzzles.shown.${game}`,
  ]),
];

/** What the profile has yet to be told, each as `list:entry`. At first, all that is here. */
function unsent() {
  if (recall("unsent", null)) return recallList("unsent");
  const { day, days } = recall("puzzles.streak", { day: "", days: 0 }); // As release 2.0 kept it.
  const length = Date.parse(day) ? Math.min(Number(days) || 0, 5000) : 0;
  const streak = Array.from({ length }, (_, ago) => new Date(Date.parse(day) - ago * DAY).toISOString());
  if (length) remember(DAYS, streak.map((each) => each.slice(0, 10)));
  const all = lists().flatMap((list) => recallList(list).map((entry) => `${list}:${entry}`));
  remember("unsent", all.filter((item) => /^[\w.:-]{1,64}$/.test(item)));
  forget("puzzles.streak");
  return recallList("unsent");
}

async function exchange() {
  const sent = unsent().slice(0, AT_ONCE);
  /** @type {{learnt: string[]}} */
  const { learnt } = await api("/me/learnt", sent.length ? { learnt: sent } : undefined);
  const left = unsent().filter((item) => !sent.includes(item));
  remember("unsent", left);
  for (const list of lists()) {
    const items = [...learnt, ...left].filter((item) => item.startsWith(`${list}:`));
    const entries = items.map((item) => item.slice(list.length + 1));
    remember(list, [...new Set([...recallList(list).filter((old) => entries.includes(old)), ...entries])]);
  }
  if (left.length) await exchange();
}

let latest = Promise.resolve();

/** Bring the copy up to date. It never fails: what was not sent goes next time. */
export const syncLearnt = () => (latest = latest.then(exchange).catch(() => {}));

/** @param {string} list @param {string} entry */
export function learn(list, entry) {
  const waiting = unsent();
  if (recallList(list).includes(entry)) return;
  remember(list, [...recallList(list), entry]);
  remember("unsent", [...waiting, `${list}:${entry}`]);
  syncLearnt();
}
