// The dialogs that a first visit can do without. `withDialogs` fetches them when one is wanted.

export { openControls } from "./hosting/controls.js";
export { openSeat } from "./lobby/seat-choice.js";
export { openPeople } from "./people/list.js";
export { openMenu } from "./people/menu.js";
export { openRename } from "./people/naming.js";
export { openPrivateLink } from "./people/private-link.js";
export { askToRemove } from "./people/removal.js";
export { openReport } from "./people/report.js";
export { openProposal } from "./play/rematch.js";
