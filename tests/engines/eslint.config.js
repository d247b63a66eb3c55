import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['web-page.js'], languageOptions: { globals: globals.browser, sourceType: 'script' } },
];
