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
      "no-restricted-syntax": [
        "error",
        {
          selector: "CallExpression[callee.name=/^(_|plural)$/][arguments.0.type!=Literal]",
          message: "Write a message whole, as a plain string with slots.",
        },
      ],
      // Users' text stays text.
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "insertAdjacentHTML" }],
    },
  },
];
