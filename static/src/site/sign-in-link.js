// The way from a room's door, or a tournament's, to signing in and back.

import { forget, h, icon, recall, remember, t } from "#platform";

/** A sign-in link by e-mail lasts as long. */
const REMEMBERED = 3_600_000;

export const signInLink = () =>
  h(
    "a",
    {
      key: "sign-in",
      class: "button quiet small",
      href: "/me#sign-in",
      onclick: () => remember("back", { path: location.pathname, at: Date.now() }),
    },
    icon("device"),
    t("ui.sign_in"),
  );

/** Once signed in, go back to the page that offered it, if one did. */
export function goBack() {
  const { path, at } = recall("back", { path: "", at: 0 });
  forget("back");
  if (/^\/[crt]\/\w+$/.test(path) && Date.now() - at < REMEMBERED) location.assign(path);
}
