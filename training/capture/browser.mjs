// A page of a real app that can import Usher's ES module, and can reach nothing but that app.
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';
import { launchOptions } from '../../end2end/support/browser.js';

export const fromHere = path => fileURLToPath(new URL(path, import.meta.url));
const MODULE = process.env.USHER_MODULE ?? fromHere('../../target/usher-js');

export async function contextFor(browser, origin, options = {}) {
  const context = await browser.newContext({
    baseURL: origin, viewport: { width: 1280, height: 800 }, bypassCSP: true, serviceWorkers: 'block', reducedMotion: 'reduce', ...options,
  });
  await context.route(url => url.origin !== origin, route => route.abort());
  await context.route('**/__usher/**', route => route.fulfill({ path: `${MODULE}/${route.request().url().split('/__usher/')[1]}` }));
  return context;
}

export async function withBrowser(work) {
  const browser = await chromium.launch(launchOptions());
  try {
    return await work(browser);
  } finally {
    await browser.close();
  }
}

export const observe = page => page.evaluate(async () => {
  const { createInspector } = await import('/__usher/usher.js');
  window.inspector ??= createInspector({ root: () => document.body });
  return { controls: window.inspector.inspect(), context: window.inspector.context() };
});
