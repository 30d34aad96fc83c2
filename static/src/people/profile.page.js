// The profile's page: past games, ratings, notices, devices, and all that is stored.

import { api, button, byId, h, morph, refusalText, t } from "#platform";
import { pushSwitch } from "#notices/push.js";
import { startPage } from "#site/start.js";
import { dataCard, devicesCard } from "./account.js";
import { createAccuracy } from "./accuracy.js";
import { createHistory } from "./history.js";
import { mailSettings } from "./mail.js";
import { card, page } from "./parts.js";
import { opponentsCard, ratingsCard } from "./record.js";
import { followLink, installCard, recoveryCard } from "./sign-in.js";
import "#rooms/lobby/lobby.css";
import "./profile.css";

await startPage();

const [history, accuracy] = [createHistory(), createAccuracy()];
let problem = "";

page.load = async () => {
  try {
    [page.account, page.record] = await Promise.all([
      api("/me"),
      api("/me/record"),
      history.load(),
      accuracy.load(),
    ]);
    problem = "";
  } catch (error) {
    problem = refusalText(error);
  }
  page.refresh();
};

page.refresh = () => {
  const { account, record } = page;
  const known = Boolean(account?.devices.length);
  byId("jump").hidden = !known;
  morph(
    byId("profile"),
    problem &&
      card("problem", problem, button(t("ui.retry"), page.load)),
    installCard(),
    account &&
      record && [
        h("div", { key: "past", class: "stack" }, [
          (!known || account.parted) && recoveryCard(account),
          ratingsCard(record),
          accuracy.card(),
          history.card(),
          opponentsCard(record),
        ]),
        h("div", { key: "account", id: "account", class: "stack" }, [
          known && card("notices", t("profile.notices"), pushSwitch(), mailSettings(account)),
          known && devicesCard(account),
          known && !account.parted && recoveryCard(account),
          known && dataCard(account),
        ]),
      ],
  );
};

addEventListener("tablee:settings", page.refresh);
addEventListener("hashchange", followLink);
await page.load();
followLink();
