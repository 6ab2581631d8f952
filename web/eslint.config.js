import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["page/**", "site/**"], languageOptions: { globals: globals.browser } },
  { files: ["site/offline.js"], languageOptions: { globals: { BUILD: "readonly" } } },
  {
    files: ["browser-tests/**", "model-tests/**", "measure.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
