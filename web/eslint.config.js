import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["page/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["browser-tests/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
