import js from "@eslint/js";
import typescript from "typescript-eslint";

export default typescript.config({ ignores: ["out"] }, js.configs.recommended, {
  files: ["src/**/*.ts"],
  extends: [typescript.configs.strictTypeChecked],
  languageOptions: { parserOptions: { projectService: true } },
});
