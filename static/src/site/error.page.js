// The page shown in place of one that can't be had.

import { startPage } from "./start.js";

// A link to the page itself drops the fragment, which holds a private link's key.
document.getElementById("retry")?.addEventListener("click", (event) => {
  if (!location.hash) return;
  event.preventDefault();
  location.reload();
});
await startPage();
