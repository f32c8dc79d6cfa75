import { defineConfig } from '@playwright/test';
import { launchOptions } from './support/browser.js';

// Under `cargo leptos end-to-end` the server is running already. Otherwise the build of scripts/build-site is started.
const running = process.env.LEPTOS_SITE_ADDR;
const address = running ?? '127.0.0.1:3100';
process.env.USHER_DATA_DIR ??= running ? 'data' : 'target/test-data';

export default defineConfig({
  testDir: 'tests',
  globalSetup: './support/build-missing.js',
  fullyParallel: true,
  workers: 2,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  forbidOnly: !!process.env.CI,
  retries: process.env.CI ? 1 : 0,
  reporter: 'dot',
  use: { baseURL: `http://${address}`, viewport: { width: 1280, height: 800 }, launchOptions: launchOptions() },
  webServer: running ? undefined : {
    command: 'target/debug/server',
    cwd: '..',
    url: `http://${address}/favicon.svg`,
    env: { LEPTOS_OUTPUT_NAME: 'demo', LEPTOS_SITE_ADDR: address, LEPTOS_SITE_ROOT: 'target/test-site' },
    timeout: 300_000,
  },
});
