// Usage: node adoption/tutorial/check.js SERVER SITE
// Sends the tutorial's requests to the app that it builds.
import { chromium, expect } from '@playwright/test';
import { launchOptions } from '../../end2end/support/browser.js';
import { serve } from '../serve.js';

const browser = await chromium.launch(launchOptions()), page = await browser.newPage();
await page.goto(await serve(process.argv[2], process.argv[3]), { waitUntil: 'networkidle' });
await page.getByRole('button', { name: 'Assistant' }).click();

/** @param {string} goal @param {string} reason */
async function ask(goal, reason) {
  const turn = page.locator('[data-usher-result]').nth(await page.locator('[data-usher-result]').count());
  await page.getByRole('textbox', { name: 'Ask Usher' }).fill(goal);
  await page.keyboard.press('Enter');
  await expect(turn).toHaveAttribute('data-usher-result', reason, { timeout: 60_000 });
}

await ask('Turn on large text', 'completed');
await ask('Set my display name to Ada', 'completed');
await expect(page.getByText('Hello Ada')).toHaveCSS('font-size', '32px');
await ask('Is large text on?', 'answered');
await ask('Undo', 'completed');
await expect(page.getByRole('textbox', { name: 'Display name' })).toHaveValue('');
console.log('The tutorial works.');
await browser.close();
process.exit();
