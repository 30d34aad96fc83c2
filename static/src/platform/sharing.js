// Handing a link or a line of text to another app.

/** Only phones and some other browsers can, and never over plain HTTP. */
export const canShare = () => "share" in navigator;

/** To close the sheet without choosing is no error. @param {{text?: string, url?: string}} what */
export const share = (what) => navigator.share({ title: "Tablée", ...what }).catch(() => {});

/** Whether the clipboard took it. Plain HTTP has none. @param {string} text */
export const copy = async (text) =>
  navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  ) ?? false;

/**
 * Copy what a box holds. The older way, by selection, works over plain HTTP too.
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 */
export async function copyBox(box) {
  if (await copy(box.value)) return true;
  box.select();
  return document.execCommand("copy");
}
