// Operates each of thaw's components through the inspector alone, so that a failure is never the model's.
import assert from 'node:assert/strict';

export const COMPONENT_TASKS = [
  ['Set the currency to Yen', 'currency "Yen"'],
  ['Open notifications and turn on the weekly digest', 'digest true'],
  ['Set the region to South', 'region Some("south")'],
  ['Set the due date to 2027-03-05', 'date Some(2027-03-05)'],
  ['Open more actions, then duplicate', 'menu duplicate'],
  ['Delete the project', 'deleted', 'OK'],
];

const WALKS = [
  ['select', [['Currency', 'Yen']], /^currency "Yen"$/],
  ['tabs and switch', [['Notifications'], ['Weekly digest']], /^digest true$/],
  ['combobox', [['Region'], ['South']], /^region Some\("south"\)$/],
  ['menu', [['More actions'], ['Duplicate']], /^menu duplicate$/],
  ['dialog', [['Delete project'], ['OK']], /^deleted$/],
  ['date picker', [['Due date'], ['15']], /^date Some\(.*-15\)$/],
];

/** @param {() => Promise<import('@playwright/test').Page>} open @param {() => Promise<string[]>} saved */
export async function operateComponents(open, saved) {
  const faults = [];
  for (const [component, steps, effect] of WALKS) {
    const page = await open();
    const fault = await page.evaluate(async steps => {
      const inspector = (await import('/usher/usher.js')).createInspector({ root: () => document.querySelector('[data-usher-view]') });
      for (const [name, value] of steps) {
        const controls = inspector.inspect(), control = controls.find(control => (control.name || control.hint) === name);
        if (!control) return `no "${name}" among ${controls.map(control => `${control.role} ${control.name || control.hint}`).join(', ')}`;
        await inspector.execute(control.id, value);
        await new Promise(settled => setTimeout(settled, 500));
      }
    }, steps).catch(String);
    const effects = (await saved()).join();
    console.log(`thaw: ${component}:`, fault ?? effects);
    if (!effect.test(effects)) faults.push(component);
    await page.close();
  }
  assert.deepEqual(faults, []);
}
