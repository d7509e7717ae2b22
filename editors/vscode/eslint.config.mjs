import javascript from "@eslint/js";
import typescript from "typescript-eslint";

export default [{ ignores: ["out"] }, javascript.configs.recommended, ...typescript.configs.strict];
