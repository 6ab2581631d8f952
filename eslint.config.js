import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "fuzz"] },
  js.configs.recommended,
  { files: ["app/web/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["browser-tests/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
