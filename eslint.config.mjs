// .ci/run installs these packages into node_modules/, which Git ignores.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "benchmarks/work/", "demo/", "out/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
];
