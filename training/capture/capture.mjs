// Captures the screens of one real app with Usher's own inspector.
// Start the app with `apps/NAME.sh`, then run: node training/capture/capture.mjs NAME [--shots DIR]
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { contextFor, fromHere, observe, withBrowser } from './browser.mjs';

const { values: { shots }, positionals: [name] } = parseArgs({ allowPositionals: true, options: { shots: { type: 'string' } } });
const { origin, signIn, tour } = await import(`./apps/${name}.mjs`);

await withBrowser(async browser => {
  const page = await (await contextFor(browser, origin)).newPage();
  const lines = [];
  await signIn?.(page);
  await tour(page, async screen => {
    if (shots) await page.screenshot({ path: `${shots}/${name}-${screen}.png` });
    const { controls, context } = await observe(page);
    lines.push(JSON.stringify({ screen, context, controls: controls.map((control, index) => ({ ...control, id: `c${index + 1}` })) }));
    console.log(`${screen}: ${controls.length} controls`);
  });
  writeFileSync(fromHere(`../data/screens/${name}.jsonl`), lines.join('\n') + '\n');
});
