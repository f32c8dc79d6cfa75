// Plays the whole tasks of `data/runs/NAME.txt` through Usher's inspector, and keeps the screen before and after each step.
// Start the app with `apps/NAME.sh`, then run: node training/capture/record.mjs NAME [TASK…]
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { contextFor, fromHere, observe, withBrowser } from './browser.mjs';

const [name, ...only] = process.argv.slice(2);
const { origin, signIn, pause = 400 } = await import(`./apps/${name}.mjs`);
const recording = fromHere(`../data/runs/${name}.jsonl`);
const STEP = /^- (?<role>\w+): (?<label>.*?)(?: \| in (?<row>.*?))?(?: \| #(?<nth>\d+))?(?: = (?<value>.*?))?(?<enter> \+ Enter)?$/;

const tasks = readFileSync(fromHere(`../data/runs/${name}.txt`), 'utf8').split(/^@/m).slice(1).map(block => {
  const [head, ...lines] = block.split('\n');
  const [task, start] = head.trim().split(' ');
  return { task, start, steps: lines.filter(line => line.startsWith('- ')).map(line => STEP.exec(line).groups) };
});

const labelOf = control => control.name || control.hint || '';
const describe = control => `${control.role}: ${labelOf(control)}${control.within ? ` | in ${control.within.at(-1)}` : ''}`;

async function settled(page) {
  await page.waitForTimeout(pause);
  await page.waitForLoadState();
  // A redirect may land while the page is being read.
  return observe(page).catch(() => page.waitForLoadState().then(() => observe(page)));
}

function find(controls, { role, label, row, nth }) {
  const fits = controls.filter(control =>
    control.role === role && labelOf(control) === label && !control.disabled && (!row || control.within?.some(group => group.includes(row))));
  const target = fits[(nth ?? 1) - 1];
  if (!target) throw new Error(`no ${role} "${label}" among:\n  ${[...new Set(controls.map(describe))].join('\n  ')}`);
  return target;
}

async function play(page, { task, start, steps }) {
  await page.goto('about:blank');
  await page.goto(start);
  const screens = [await settled(page)], taken = [];
  for (const step of steps) {
    const { controls } = screens.at(-1);
    const target = find(controls, step);
    await page.evaluate(([id, value]) => window.inspector.execute(id, value), [target.id, step.value]).catch(error => {
      if (!/context was destroyed/.test(error.message)) throw error;
    });
    if (step.enter) await page.keyboard.press('Enter');
    taken.push({ target: controls.indexOf(target), value: step.value });
    screens.push(await settled(page));
  }
  const withoutId = control => ({ ...control, id: undefined });
  return { task, steps: taken, screens: screens.map(({ context, controls }) => ({ view: context.view, controls: controls.map(withoutId) })) };
}

const withControls = (run, convert) => ({ ...run, screens: run.screens.map(screen => ({ ...screen, controls: screen.controls.map(convert) })) });

// The first line lists each distinct control once, and the screens refer to it.
function load() {
  const [known, ...runs] = existsSync(recording) ? readFileSync(recording, 'utf8').trim().split('\n').map(line => JSON.parse(line)) : [];
  return new Map(runs.map(run => [run.task, withControls(run, at => known[at])]));
}

function save(runs) {
  const places = new Map();
  const placeOf = control => {
    const text = JSON.stringify(control);
    if (!places.has(text)) places.set(text, places.size);
    return places.get(text);
  };
  const lines = runs.map(run => JSON.stringify(withControls(run, placeOf)));
  writeFileSync(recording, [`[${[...places.keys()]}]`, ...lines].join('\n') + '\n');
}

await withBrowser(async browser => {
  const page = await (await contextFor(browser, origin)).newPage();
  page.on('dialog', dialog => dialog.accept());
  await signIn?.(page);
  const runs = load();
  for (const task of tasks.filter(({ task }) => only.length ? only.includes(task) : !runs.has(task))) {
    try {
      runs.set(task.task, await play(page, task));
      console.log(`${task.task}: ends on "${runs.get(task.task).screens.at(-1).view}"`);
    } catch (error) {
      console.error(`${task.task}: ${error.message}`);
      process.exitCode = 1;
    }
  }
  save(tasks.map(({ task }) => runs.get(task)).filter(Boolean));
});
