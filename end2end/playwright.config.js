import { defineConfig } from '@playwright/test';
import { launchOptions } from './support/browser.js';

const address = '127.0.0.1:3100';
process.env.USHER_DATA_DIR ??= 'target/test-data';
// The site must be of the same build as the server, or it does not hydrate. `cargo leptos end-to-end` names its own.
process.env.LEPTOS_SITE_ROOT ??= 'target/test-site';

export default defineConfig({
  testDir: 'tests',
  globalSetup: './support/build-missing.js',
  fullyParallel: true,
  workers: 2,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  forbidOnly: !!process.env.CI,
  reporter: 'dot',
  use: { baseURL: `http://${address}`, viewport: { width: 1280, height: 800 }, launchOptions: launchOptions() },
  webServer: {
    command: 'target/debug/server',
    cwd: '..',
    url: `http://${address}/favicon.svg`,
    env: { LEPTOS_OUTPUT_NAME: 'demo', LEPTOS_SITE_ADDR: address },
    timeout: 300_000,
  },
});
