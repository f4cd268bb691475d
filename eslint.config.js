import js from "@eslint/js";
import globals from "globals";

const libraries = { Bokeh: "readonly", vtk: "readonly", katex: "readonly" };

export default [
  { ignores: [".venv"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...libraries } },
    rules: {
      eqeqeq: ["error", "smart"],
      "prefer-const": "error",
      // Users' text stays text.
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "insertAdjacentHTML" }],
    },
  },
];
