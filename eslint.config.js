import css from "@eslint/css";
import js from "@eslint/js";
import stylistic from "@stylistic/eslint-plugin";
import compat from "eslint-plugin-compat";
import globals from "globals";

const PAGE = "client/bj_client/gateways/web/page";
const SCRIPTS = ["**/*.js"];
/** All that the television's own scripts may import. */
const SHARED = ["awake", "dom", "felt/cards", "sheets/graphs", "sound", "visit/address", "visit/saved", "visit/socket"];
const SHARED_NAMES = SHARED.map((path) => path.split("/").pop()).join("|");

// A player's text is only ever text.
const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];
// The plugin cannot tell what a method is called on, and so misses these.
const TOO_NEW = /^(at|findLast(Index)?|replaceChildren|checkVisibility|toSorted|toReversed)$/;

export default [
  { ignores: [".venv*/"] },
  { files: SCRIPTS, ...js.configs.recommended },
  {
    files: SCRIPTS,
    ...stylistic.configs.customize({ quotes: "double", semi: true, arrowParens: true, braceStyle: "1tbs" }),
  },
  {
    files: SCRIPTS,
    languageOptions: { globals: globals.browser },
    rules: {
      "@stylistic/max-len": ["error", 120],
      "@stylistic/quote-props": ["error", "as-needed"],
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...MARKUP.map((property) => ({ property }))],
    },
  },
  // Televisions from 2022 have Chromium 85, which is from 2020.
  {
    files: [`${PAGE}/tv/*.js`, ...SHARED.map((path) => `${PAGE}/${path}.js`)],
    languageOptions: { ecmaVersion: 2021 },
    plugins: { compat },
    settings: { browsers: ["chrome 85"], lintAllEsApis: true },
    rules: {
      "compat/compat": "error",
      "no-restricted-syntax": ["error", `CallExpression[callee.property.name=${TOO_NEW}]`],
      "no-restricted-imports": ["error", { patterns: [{ regex: `^\\.\\./(?!(\\w+/)?(${SHARED_NAMES})\\.js$)` }] }],
    },
  },
  {
    files: [`${PAGE}/tv/**/*.css`],
    language: "css/css",
    plugins: { css },
    rules: { "css/use-baseline": ["error", { available: 2020, allowProperties: ["outline"] }] },
  },
];
