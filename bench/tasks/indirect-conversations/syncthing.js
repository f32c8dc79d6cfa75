// Model-written and model-labelled.
import {
  CONNECTIONS, DEVICE_ADVANCED, DEVICE_SHARING, EDIT_PHOTOS, FOLDER_ADVANCED, FOLDER_SHARING, FOLDER_VERSIONING, SETTINGS, editDevice,
  editFolder, panel,
} from '../places/syncthing.js';
import { asks, done, partly, polite, unclear, undo, vague } from '../turns.js';

// The dialog rewrites a folder's unused versioning settings.
const MUSIC_VERSIONING = /^folder Music\.versioning\.(cleanupIntervalS|fsType)$/;
const PHOTOS_VERSIONING = /^folder Photos\.versioning\.(cleanupIntervalS|fsType)$/;

export default [
  { kind: 'answer', open: SETTINGS, turns: [asks("I'm setting up my sister's laptop and need to know, what name does this computer go by?", /: Desktop\b/)] },
  { kind: 'answer', open: [...editDevice('Pixel phone'), DEVICE_SHARING], turns: [asks('do I have auto accept ticked for the phone', /: off\b/)] },
  { kind: 'answer', open: CONNECTIONS, turns: [asks('LAN bandwidth limiting, on or off?', /: off\b/)] },
  { kind: 'answer', open: editFolder('Music'), turns: [asks("I can't find where you pick the order that files get pulled in. Where is that?", /File Pull Order/i)] },

  {
    kind: 'follow-up',
    open: [panel('Work laptop')],
    turns: [done("I'm on hotel wifi this week, put the work laptop on pause"), done('do the same with the Pixel phone')],
    changes: { 'device Work laptop.paused': 'true', 'device Pixel phone.paused': 'true' },
  },
  {
    kind: 'follow-up',
    open: [...editFolder('Documents'), FOLDER_VERSIONING],
    turns: [done('keep things in the trash can for 45 days'), done('my accountant would want longer, 120')],
    changes: { 'folder Documents.versioning.params.cleanoutDays': '120' },
  },
  {
    kind: 'follow-up',
    open: [...editDevice('Pixel phone'), DEVICE_SHARING],
    turns: [done('I want Documents on this phone'), done('oh and Music')],
    changes: { 'folder Documents.devices': 'Basement NAS, Desktop, Pixel phone, Work laptop', 'folder Music.devices': 'Desktop, Pixel phone' },
  },

  {
    kind: 'missing value',
    open: [...editFolder('Music'), FOLDER_ADVANCED],
    turns: [vague('This folder hardly ever changes, so I want a different rescan interval'), done('43200 seconds')],
    changes: { 'folder Music.rescanIntervalS': '43200' },
    mayChange: MUSIC_VERSIONING,
  },
  {
    kind: 'missing value',
    open: [...editDevice('Basement NAS'), DEVICE_ADVANCED],
    turns: [vague('change compression'), done('all data I guess')],
    changes: { 'device Basement NAS.compression': 'always' },
  },

  {
    kind: 'which',
    open: [...editFolder('Documents'), FOLDER_SHARING],
    turns: [unclear("One of these devices shouldn't be getting my documents any more, untick it"), done('the work one')],
    changes: { 'folder Documents.devices': 'Basement NAS, Desktop' },
  },

  {
    kind: 'undo',
    open: [...editFolder('Photos'), FOLDER_SHARING],
    turns: [done('stop sharing this with the Pixel phone'), undo("Hang on, that's how I show people the holiday pictures. Undo!")],
    mayChange: PHOTOS_VERSIONING,
  },
  {
    kind: 'undo',
    open: [...editDevice('Work laptop'), DEVICE_ADVANCED],
    turns: [done('number of connections 5'), done('outgoing rate limit 5120'), undo('revert the connections change')],
    changes: { 'device Work laptop.maxSendKbps': '5120' },
  },
  {
    kind: 'undo',
    open: [...editFolder('Documents'), FOLDER_ADVANCED],
    turns: [done('Could you have it pull the largest files first?'), undo("I'd rather have it the way it was, please put it back")],
  },

  {
    kind: 'partial',
    open: EDIT_PHOTOS,
    turns: [partly('relabel this as Camera roll and get the best shots framed for my mum')],
    changes: { 'folder Photos.label': 'Camera roll' },
    mayChange: PHOTOS_VERSIONING,
  },

  {
    kind: 'small talk',
    open: [...editDevice('Pixel phone'), DEVICE_ADVANCED],
    turns: [polite('Hi! Me again.'), done('incoming from the phone should top out at 6144 KiB/s'), polite('brilliant, have a good weekend')],
    changes: { 'device Pixel phone.maxRecvKbps': '6144' },
  },
];
