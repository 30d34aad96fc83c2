import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Names and messages are text: build elements with h().",
}));

export default [
  { ignores: [".venv/", "dist/", "bench/", "static/built/"] },
  js.configs.recommended,
  {
    files: ["scripts/*.js", "tests/client/*.js"],
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
  },
  {
    files: ["static/src/**/*.js"],
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...markup],
    },
  },
];
