// Model-written and model-labelled.
import {
  DEVICE_ADVANCED, DEVICE_SHARING, FOLDER_ADVANCED, FOLDER_SHARING, GUI, SETTINGS, editDevice, editFolder, panel,
} from '../places/syncthing.js';
import { asks, done, partly, polite, unclear, undo, vague } from '../turns.js';

// The dialog rewrites a folder's unused versioning settings.
const MUSIC_VERSIONING = /^folder Music\.versioning\.(cleanupIntervalS|fsType)$/;
const PHOTOS_VERSIONING = /^folder Photos\.versioning\.(cleanupIntervalS|fsType)$/;

export default [
  {
    kind: 'answer',
    open: [...editFolder('Music'), FOLDER_ADVANCED],
    turns: [asks('is watch for changes on here?', /: on\b/), asks('how long is the full rescan interval', /\b3600\b/)],
  },
  { kind: 'answer', open: [panel('Work laptop')], turns: [asks('Which folders does the work laptop get?', /: Documents\b/)] },
  {
    kind: 'answer',
    open: [...editFolder('Photos'), FOLDER_ADVANCED],
    turns: [asks('Someone on the forum told me to look at Ignore Permissions. What does it do?', /Disables comparing and syncing file permissions/)],
  },
  { kind: 'answer', open: SETTINGS, turns: [asks('where is the option for local discovery', /Local Discovery/i)] },

  {
    kind: 'follow-up',
    open: [...editFolder('Music'), FOLDER_ADVANCED],
    turns: [done('pull the smallest files first'), done('on second thought, alphabetic')],
    changes: { 'folder Music.order': 'alphabetic' },
    mayChange: MUSIC_VERSIONING,
  },
  {
    kind: 'follow-up',
    open: [...editDevice('Basement NAS'), DEVICE_ADVANCED],
    turns: [done('Cap the outgoing rate to the NAS at 3072 KiB/s'), done('Same for incoming.')],
    changes: { 'device Basement NAS.maxSendKbps': '3072', 'device Basement NAS.maxRecvKbps': '3072' },
  },
  {
    kind: 'follow-up',
    open: editDevice('Work laptop'),
    turns: [done('call this device ThinkPad'), done('I have two of those, so Office ThinkPad')],
    changes: { 'device Work laptop.name': 'Office ThinkPad' },
  },

  {
    kind: 'missing value',
    open: [...editFolder('Music'), FOLDER_ADVANCED],
    turns: [vague('Can you switch this to another folder type?'), done('receive only')],
    changes: { 'folder Music.type': 'receiveonly' },
    mayChange: MUSIC_VERSIONING,
  },
  {
    kind: 'missing value',
    open: [...editDevice('Pixel phone'), DEVICE_ADVANCED],
    turns: [vague('adjust the number of connections'), done("let's try 3")],
    changes: { 'device Pixel phone.numConnections': '3' },
  },

  {
    kind: 'which',
    open: [...editFolder('Photos'), FOLDER_SHARING],
    turns: [unclear('I want this shared with another device as well'), done('the NAS')],
    changes: { 'folder Photos.devices': 'Basement NAS, Desktop, Pixel phone' },
    mayChange: PHOTOS_VERSIONING,
  },

  { kind: 'undo', open: [...editDevice('Basement NAS'), DEVICE_SHARING], turns: [done('make the NAS an introducer'), undo("hm, not sure that's wise. reverse it")] },
  { kind: 'undo', open: GUI, turns: [done('Tick Start Browser'), undo('That will only annoy me. Please set it back.')] },
  {
    kind: 'undo',
    open: editFolder('Music'),
    turns: [done('I stream everything now, so remove this folder'), { say: 'argh no, undo undo', reason: 'abstained' }],
    changes: { 'folder Music.label': null },
    mayChange: /^folder Music\./,
  },

  {
    kind: 'partial',
    open: [panel('Pixel phone')],
    turns: [partly('Pause the Pixel phone and book it in for a screen repair')],
    changes: { 'device Pixel phone.paused': 'true' },
  },

  {
    kind: 'small talk',
    open: editFolder('Documents'),
    turns: [polite('morning :)'), done('change the label to Paperwork'), polite('perfect, cheers')],
    changes: { 'folder Documents.label': 'Paperwork' },
  },
];
