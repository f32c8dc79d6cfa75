// Model-written and model-labelled.
import { DEVICE_ADVANCED, DEVICE_SHARING, EDIT_PHOTOS, PHOTOS, editDevice } from '../places/syncthing.js';
import { asks, done, polite, unclear, undo, vague } from '../turns.js';

export default [
  { kind: 'answer', open: PHOTOS, turns: [asks('what folder type is Photos', /Send Only/)] },
  {
    kind: 'answer',
    open: [...editDevice('Work laptop'), DEVICE_SHARING],
    turns: [asks('I keep seeing the word Introducer. What does that option do?', /Add devices from the introducer/), asks('Is it on for this laptop?', /: off\b/)],
  },

  {
    kind: 'follow-up',
    open: [...editDevice('Work laptop'), DEVICE_ADVANCED],
    turns: [done('turn compression off for this device'), done('no wait, set it to All Data')],
    changes: { 'device Work laptop.compression': 'always' },
  },

  {
    kind: 'missing value',
    open: EDIT_PHOTOS,
    turns: [vague('Can you give this folder a better label?'), done('Family pictures would be good')],
    changes: { 'folder Photos.label': 'Family pictures' },
    // The dialog rewrites a folder's unused versioning settings.
    mayChange: /^folder Photos\.versioning\.(cleanupIntervalS|fsType)$/,
  },

  {
    kind: 'which',
    open: [...editDevice('Pixel phone'), DEVICE_ADVANCED],
    turns: [unclear("set this device's rate limit to 2048"), done('outgoing')],
    changes: { 'device Pixel phone.maxSendKbps': '2048' },
  },

  { kind: 'undo', open: [...editDevice('Pixel phone'), DEVICE_SHARING], turns: [done('Enable auto accept for the phone'), undo("I've changed my mind, please undo that.")] },

  { kind: 'small talk', turns: [polite('Good evening'), polite("that's all for today, bye")] },
];
