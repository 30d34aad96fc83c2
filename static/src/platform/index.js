// What every feature may use, as `import { … } from "#platform"`.

export * from "./api.js";
export * from "./dom.js";
export * from "./page.js";
export * from "./password.js";
export * from "./retry.js";
export * from "./sharing.js";
export * from "./storage.js";
export * from "./texts.js";
export * from "./widgets.js";
