// Opening a game, what can be done with a member, and what organisers decide.

import {
  askFirst, button, call, flexRow, gameName, h, openDialog, pageData, personName, picker, plainList,
  problemLine, refreshDialogs, refusalText, slowSettings, t, toastRefusal, toggle,
} from "#platform";
import { openRoom } from "#rooms/create.js";
import { askName } from "#rooms/people/naming.js";
import { titleField } from "./forms.js";

/** @import { CircleView, Page, Standing } from "./types.js" */

/** For all, or as a challenge. @param {CircleView} view @param {Standing} [rival] */
export function openGame({ circle, members, you }, rival) {
  const kinds = Object.entries(pageData.games).flatMap(([game, { seatings }]) =>
    [...new Set(seatings.map((seats) => seats.length))]
      .filter((players) => !rival || players === 2)
      .map((players) => ({ game, players })),
  );
  let [kind, pace, problem, busy] = ["0", "live", "", false];

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    refreshDialogs();
    const { game, players } = kinds[Number(kind)];
    const name = members.find(({ member }) => member === you)?.name ?? "";
    const timing = pace === "slow" && slowSettings(game, players);
    try {
      await openRoom({ game, players, name, circle, invite: rival && [rival.member], ...timing });
      addEventListener("pagehide", () => dialog.close(), { once: true });
    } catch (error) {
      [problem, busy] = [refusalText(error), false];
      refreshDialogs();
    }
  }

  const games = kinds.map(({ game, players }, at) => [`${at}`, t("circle.kind", { game: gameName(game), n: players })]);
  const paces = ["live", "slow"].map((each) => [each, t(`circle.pace.${each}`)]);
  const name = rival && personName(rival);
  const dialog = openDialog(name ? t("circle.challenge", { name }) : t("circle.open_game"), () =>
    h(
      "form",
      { class: "stack", onsubmit },
      h(
        "div",
        picker(t("circle.game"), games, kind, (picked) => (kind = picked)),
        picker(t("circle.pace"), paces, pace, (picked) => (pace = picked)),
      ),
      problemLine(problem),
      h("button", { class: "primary large", autofocus: true, "aria-busy": busy }, t(name ? "circle.send" : "circle.tell_all")),
    ),
  );
}

/** Throws a `Refusal`. @param {Page} page @param {string} method @param {string} path @param {object} [body] */
const change = (page, method, path, body) => call(method, page.path + path, body).finally(page.look);

/** @param {Page} page @param {string} member */
export function openMember(page, member) {
  const find = (/** @type {string | undefined} */ id) => page.view?.members.find((each) => each.member === id);
  const [path, own, name] = [`/members/${member}`, member === page.view?.you, personName(find(member) ?? {})];

  /** @param {() => void} close */
  function content(close) {
    const [{ view }, who] = [page, find(member)];
    if (!view || !who) return undefined;
    const organises = find(view.you)?.organiser;
    const lastOrganiser = who.organiser && view.members.filter(({ organiser }) => organiser).length < 2;
    /** @param {string} icon @param {string} label @param {() => unknown} act */
    const item = (icon, label, act) => button(label, () => (close(), act()), { icon, class: "quiet", key: label });
    const rename = () =>
      askName({ title: t("circle.rename"), value: who.name, yes: t("ui.save") }, (typed) =>
        change(page, "PATCH", path, { name: typed }),
      );
    const way = own ? "leave" : "remove";
    const why = t(`circle.${own && view.members.length < 2 ? "end" : way}_why`);
    const part = () =>
      askFirst(name, why, t(`circle.${way}`), () =>
        change(page, "DELETE", path).then(() => own && location.assign("/"), toastRefusal),
      );
    return h(
      "div",
      { class: "menu" },
      own ? item("pencil", t("circle.rename"), rename) : item("dagger", t("circle.challenge", { name }), () => openGame(view, who)),
      organises &&
        !lastOrganiser &&
        item("crown", t(who.organiser ? "circle.demote" : "circle.promote"), () =>
          change(page, "PATCH", path, { organiser: !who.organiser }).catch(toastRefusal),
        ),
      (own || organises) && item("exit", t(`circle.${way}`), part),
    );
  }
  openDialog(name, content, { lasts: () => Boolean(find(member)) });
}

/** @param {Page} page */
export function openManaging(page) {
  const retitle = () =>
    askName(
      { title: t("circle.retitle"), value: page.view?.title ?? "", yes: t("ui.save"), box: (props) => titleField({ ...props, name: "name", required: true }) },
      (title) => change(page, "PATCH", "", { title }),
    );
  /** @param {string} member */
  const readmit = (member) => change(page, "POST", `/members/${member}/readmit`).catch(toastRefusal);
  const content = () => [
    button(t("circle.retitle"), retitle, { icon: "pencil" }),
    toggle(t("circle.closed"), Boolean(page.view?.closed), (closed) =>
      change(page, "PATCH", "", { closed }).catch(toastRefusal),
    ),
    plainList(
      page.view?.removed?.map((who) =>
        h(
          "li",
          { key: who.member },
          flexRow(
            "",
            h("span", { class: "grow" }, t("circle.removed", { name: personName(who) })),
            button(t("circle.readmit"), () => readmit(who.member), { class: "small" }),
          ),
        ),
      ),
      "stack",
    ),
  ];
  openDialog(t("circle.manage"), content, { lasts: () => Boolean(page.view) });
}
