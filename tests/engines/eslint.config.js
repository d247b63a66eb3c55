// scripts/lint runs this from the top of the project.
import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['**/web-page.js'], languageOptions: { globals: globals.browser, sourceType: 'script' } },
  { files: ['**/editor*.js'], languageOptions: { globals: globals.browser } },
  // tsc knows these files' globals, and the player's.
  { files: ['src/editor/page/*.js'], rules: { 'no-undef': 'off' } },
];
