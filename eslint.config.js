import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

// What end2end/support/module.js puts in a page, and what tests add to it.
const PAGE_HELPERS = Object.fromEntries(['usher', '$', 'root', 'inspector', 'named', 'requests', 'script', 'runtime', 'events'].map(name => [name, 'readonly']));

export default [
  { ignores: ['target/', 'end2end/test-results/'] },
  js.configs.recommended,
  ...typescript.configs.recommended.map(config => ({ ...config, files: ['**/*.ts'] })),
  { files: ['crates/**/*.js'], languageOptions: { globals: globals.browser } },
  { files: ['end2end/**', 'training/**', 'bench/**', 'examples/**', 'adoption/**'], languageOptions: { globals: { ...globals.node, ...globals.browser, ...PAGE_HELPERS } } },
];
