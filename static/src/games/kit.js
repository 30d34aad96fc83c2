// What a game's board is built with.

export * from "./animation.js";
export * from "./controller.js";
export * from "./die.js";
export * from "./rule-texts.js";
export * from "./scene.js";
export * from "./stage.js";
export * from "./wood.js";
export { sound } from "#platform/sound.js";
