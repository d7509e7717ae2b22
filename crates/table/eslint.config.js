import javascript from "@eslint/js";

export default [
  javascript.configs.recommended,
  // The type checker knows the browser's names, and reports those that nothing declares.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } },
];
