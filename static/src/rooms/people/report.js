// Telling the operator of a name or a message, without leaving the table.

import {
  h, openDialog, personName, problemLine, refreshDialogs, refusalText, t, toast, typed,
} from "#platform";

/** @import { Person, Session } from "../types.js" */

/** @param {Session} session @param {Person & {seq?: number, text?: string}} about A person, or their message. */
export function openReport(session, about) {
  const { person, seq, text } = about;
  let [problem, busy] = ["", false];

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    const body = { note: typed(event, "note"), ...(seq ? { seq } : { person }) };
    busy = true;
    refreshDialogs();
    try {
      await session.ask("reports", { body });
      dialog.close();
      toast(t("report.sent"));
    } catch (error) {
      [problem, busy] = [refusalText(error), false];
      refreshDialogs();
    }
  }

  const dialog = openDialog(t("room.people.report_of", { name: personName(about) }), () =>
    h(
      "form",
      { class: "stack reporting", onsubmit },
      h("p", t("report.why")),
      h("p", seq ? h("q", { dir: "auto" }, text) : [t("report.name"), " ", h("b", personName(about))]),
      h("label", { class: "field" }, h("span", t("report.note")), h("input", { name: "note", maxlength: 1000, dir: "auto" })),
      problemLine(problem),
      h("button", { class: "primary", "aria-busy": busy, autofocus: true }, t("report.send")),
    ),
  );
}
