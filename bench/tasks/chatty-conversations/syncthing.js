// Model-written and model-labelled.
import { CONNECTIONS, DEVICE_ADVANCED, DEVICE_SHARING, SETTINGS, editDevice, panel } from '../places/syncthing.js';
import { asks, done, polite, unclear, undo, vague } from '../turns.js';

export default [
  { kind: 'answer', open: CONNECTIONS, turns: [asks('Could you check whether relaying is enabled?', /: off\b/), asks('what about NAT traversal', /: off\b/)] },
  { kind: 'answer', open: [panel('Photos')], turns: [asks('which device am I sharing Photos with?', /Pixel phone/)] },

  {
    kind: 'follow-up',
    open: [...editDevice('Work laptop'), DEVICE_ADVANCED],
    turns: [done('Limit the incoming rate from this laptop to 1024'), done("that's a bit low, go with 4096")],
    changes: { 'device Work laptop.maxRecvKbps': '4096' },
  },

  {
    kind: 'missing value',
    open: editDevice('Basement NAS'),
    turns: [vague("It's not in the basement any more, so I want to rename this device"), done('Attic NAS')],
    changes: { 'device Basement NAS.name': 'Attic NAS' },
  },

  {
    kind: 'which',
    open: [...editDevice('Pixel phone'), DEVICE_SHARING],
    turns: [unclear('share one more folder with this phone'), done('Music')],
    changes: { 'folder Music.devices': 'Desktop, Pixel phone' },
  },

  { kind: 'undo', open: SETTINGS, turns: [done('Change the device name to Home office'), undo('actually, revert that')] },

  { kind: 'small talk', open: [panel('Music')], turns: [done('resume Music'), polite('awesome, thanks for the help')], changes: { 'folder Music.paused': 'false' } },
];
