import AxeBuilder from '@axe-core/playwright';
import { expect, test } from '../support/demo.js';

const audit = page => page.evaluate(async () => (await import('/usher/usher.js')).auditLabels(document.body));
const violations = async page => (await new AxeBuilder({ page }).analyze()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);

for (const [colorScheme, width] of [['light', 1280], ['dark', 390]]) {
  test(`the demo passes the label audit and axe, ${colorScheme} at ${width} px`, async ({ demo, page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await page.setViewportSize({ width, height: 800 });
    await demo.open();
    expect([await audit(page), await violations(page)]).toEqual([[], []]);
    await demo.ask('Turn on compact layout');
    expect([await audit(page), await violations(page)]).toEqual([[], []]);
    await page.getByRole('link', { name: 'Claims' }).click();
    await page.getByRole('switch', { name: 'Allow outside agents' }).click();
    await expect(page.getByText('Outside agents can use this tab')).toBeVisible();
    await page.getByRole('button', { name: 'sample agent' }).click();
    await expect(page.locator('[data-usher-approval]')).toBeVisible();
    expect([await audit(page), await violations(page)]).toEqual([[], []]);
    await page.getByRole('link', { name: 'Audit' }).click();
    await expect(page.getByRole('img', { name: 'Before' })).toBeVisible();
    expect([await audit(page), await violations(page)]).toEqual([[], []]);
    await page.getByRole('link', { name: 'Settings' }).click();
    await demo.say('Reset all settings');
    await expect(demo.prompt).toBeVisible();
    expect(await violations(page)).toEqual([]);
  });
}
