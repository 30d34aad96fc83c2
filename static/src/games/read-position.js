// The position in words, for those who can't see the board.

import { h, iconButton, openDialog, t } from "#platform";

/** A button that opens the sentences which `read` gives. @param {() => string[]} read */
export function readingButton(read) {
  const title = t("table.in_words");
  const open = () => openDialog(title, () => read().map((line) => h("p", line)));
  return iconButton("list", title, open, { key: "read" });
}
