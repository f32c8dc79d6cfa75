import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { flatten, installed, unused } from './stored.js';

export const origin = 'http://127.0.0.1:4120';
export const home = '/';
export const pause = 2500;

// There is no password, but the first visit sets the cookie that the page's requests need.
export async function signIn(page) {
  await page.goto(origin);
  await page.getByRole('button', { name: /Documents/ }).waitFor();
}

const run = installed('syncthing/run');
let seed;

// Syncthing restarts its web server after a change to the GUI's settings, and the key is one of them.
async function rest(method, path, body) {
  for (let tries = 1; ; tries++) {
    try {
      const [, key] = readFileSync(`${run}/config/config.xml`, 'utf8').match(/<apikey>(.*)<\/apikey>/);
      const response = await fetch(`${origin}/rest/${path}`, { method, headers: { 'X-API-Key': key }, body: body && JSON.stringify(body) });
      if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${await response.text()}`);
      return method === 'GET' ? await response.json() : await response.text();
    } catch (error) {
      if (tries === 25) throw error;
      await sleep(200);
    }
  }
}

const ignoreFile = folder => `${folder.path.replace(/^~/, run)}/.stignore`;

// The first copy outlives a run, so that one which ended in mid-task does not seed the next.
export async function prepare() {
  const file = `${run}/config/seed.json`;
  if (!existsSync(file)) writeFileSync(file, JSON.stringify(await rest('GET', 'config')));
  seed = JSON.parse(readFileSync(file, 'utf8'));
  await reset();
}

export async function reset() {
  for (const folder of seed.folders) rmSync(ignoreFile(folder), { force: true });
  if (JSON.stringify(await rest('GET', 'config')) !== JSON.stringify(seed)) {
    await rest('PUT', 'config', seed);
    // Syncthing saves again within five seconds, which would fold the panels that the next task has opened.
    await sleep(5200);
  }
  await rest('POST', 'system/error/clear');
}

export async function saved() {
  const { folders, devices, options, gui, ldap, defaults, remoteIgnoredDevices } = await rest('GET', 'config');
  const deviceName = id => [...seed.devices, ...devices].find(device => device.deviceID === id)?.name || id;
  const sharing = folder => folder.devices.map(device => deviceName(device.deviceID) + (device.encryptionPassword ? ' (encrypted)' : '')).sort();
  // Dismissing a notice is no setting.
  delete options.unackedNotificationIDs;
  const state = {};
  const taken = new Set();
  for (const [key, value] of Object.entries({ options, gui, ldap, defaults, remoteIgnoredDevices })) flatten(state, key, value);
  for (const device of devices) flatten(state, unused(`device ${deviceName(device.deviceID)}`, taken), device);
  for (const folder of folders) {
    const name = (seed.folders.find(({ id }) => id === folder.id) ?? folder).label || folder.id;
    // The folder dialog saves a number that was never set as NaN.
    if (folder.versioning.params?.cleanoutDays === 'NaN') delete folder.versioning.params.cleanoutDays;
    const ignores = existsSync(ignoreFile(folder)) ? readFileSync(ignoreFile(folder), 'utf8').trim() : '';
    flatten(state, unused(`folder ${name}`, taken), { ...folder, devices: sharing(folder), ignores });
  }
  return state;
}
