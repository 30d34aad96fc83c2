// A circle's page: making one, the door for someone who has its link, and the members' place.

import { api, byId, codeOf, morph, pageData, problemLine, refreshDialogs, refusalText, t } from "#platform";
import { startPage } from "#site/start.js";
import { keepInviting } from "#rooms/tv/screen.js";
import { cards } from "./cards.js";
import { doorForm, foundingForm } from "./forms.js";
import "#home/room-list.css";
import "./circle.css";

/** @import { Page } from "./types.js" */

const EVERY = 4000;

await startPage();

/** @type {Page} */
const page = { id: pageData.circle, path: `/circles/${pageData.circle}`, refresh, look };
/** Why there is no view. @type {string | undefined} */
let refusal;
let inviting = false;

function refresh() {
  const { id, view } = page;
  if (view) byId("title").textContent = view.title || t("ui.circle");
  const outside = refusal === "not_member" ? doorForm(page) : refusal && problemLine(refusal);
  morph(byId("page"), !id ? foundingForm(page) : view ? cards(page, view) : outside);
  refreshDialogs();
}

async function look() {
  try {
    page.view = await api(page.path);
    if (!inviting) keepInviting(page.path, (link) => ((page.link = link), refresh()));
    inviting = true;
  } catch (error) {
    const outside = codeOf(error) === "not_member";
    if (outside || codeOf(error) === "blocked") page.view = undefined;
    refusal = outside ? "not_member" : refusalText(error);
  }
  refresh();
}

addEventListener("tablee:settings", refresh);
if (page.id) {
  look();
  setInterval(() => document.hidden || look(), EVERY);
  document.addEventListener("visibilitychange", () => document.hidden || look());
  addEventListener("pageshow", ({ persisted }) => persisted && look());
} else refresh();
