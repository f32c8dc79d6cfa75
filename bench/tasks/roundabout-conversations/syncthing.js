// Model-written and model-labelled.
import {
  CONNECTIONS, DEVICE_ADVANCED, DEVICE_SHARING, DOCUMENTS, FOLDER_ADVANCED, FOLDER_SHARING, FOLDER_VERSIONING, GUI, PHOTOS, SETTINGS,
  editDevice, editFolder, panel,
} from '../places/syncthing.js';
import { asks, done, partly, polite, unclear, undo, vague } from '../turns.js';

// The dialog rewrites a folder's unused versioning settings.
const MUSIC_VERSIONING = /^folder Music\.versioning\.(cleanupIntervalS|fsType)$/;
const PHOTOS_VERSIONING = /^folder Photos\.versioning\.(cleanupIntervalS|fsType)$/;

export default [
  { kind: 'answer', open: GUI, turns: [asks('Nothing pops up when I boot the PC. Is Start Browser switched on?', /: off\b/)] },
  {
    kind: 'answer',
    open: [...editFolder('Documents'), FOLDER_SHARING],
    turns: [asks('just checking, is the Basement NAS ticked for this folder', /: on\b/), asks('and the Pixel phone?', /: off\b/)],
  },
  { kind: 'answer', open: [panel('Pixel phone')], turns: [asks("The phone's nearly out of storage and I'm wondering why. What folders does it sync?", /: Photos\b/)] },
  { kind: 'answer', open: editDevice('Work laptop'), turns: [asks('show me where the compression setting lives', /Compression/i)] },

  {
    kind: 'follow-up',
    open: [...editFolder('Documents'), FOLDER_ADVANCED],
    turns: [done('I only ever edit these files on this PC, so make the folder send only'), done('got that backwards, it should be receive only')],
    changes: { 'folder Documents.type': 'receiveonly' },
  },
  {
    kind: 'follow-up',
    open: PHOTOS,
    turns: [done("I'm about to reorganise the drive, could you pause Photos while I do?"), done('Documents as well')],
    changes: { 'folder Photos.paused': 'true', 'folder Documents.paused': 'true' },
  },
  {
    kind: 'follow-up',
    open: CONNECTIONS,
    turns: [done('My video calls keep freezing. Hold the outgoing rate to 640 KiB/s'), done('still choppy, drop it to 320')],
    changes: { 'options.maxSendKbps': '320' },
  },

  {
    kind: 'missing value',
    open: [...editDevice('Basement NAS'), DEVICE_ADVANCED],
    turns: [vague('The NAS hogs the line whenever it sends me stuff, it needs an incoming rate limit'), { say: 'let me think' }, done('2560 should do')],
    changes: { 'device Basement NAS.maxRecvKbps': '2560' },
  },
  {
    kind: 'missing value',
    open: editDevice('Pixel phone'),
    turns: [vague('handing this phone down to my son so the name has to change'), done('Milo mobile')],
    changes: { 'device Pixel phone.name': 'Milo mobile' },
  },

  {
    kind: 'which',
    open: DOCUMENTS,
    turns: [unclear('One of my folders should be labelled Archive, can you rename it?'), done('the music one')],
    changes: { 'folder Music.label': 'Archive' },
    mayChange: MUSIC_VERSIONING,
  },

  {
    kind: 'undo',
    open: [...editFolder('Documents'), FOLDER_VERSIONING],
    turns: [done('clean out after 3 days'), undo("yikes, I'd lose things over a long weekend. take that back")],
  },
  {
    kind: 'undo',
    open: [...editFolder('Photos'), FOLDER_ADVANCED],
    turns: [done('pull order: newest first'), done('and a full rescan every 600 seconds'), undo('The disk never stops whirring now. Can you undo the rescan change?')],
    changes: { 'folder Photos.order': 'newestFirst' },
    mayChange: PHOTOS_VERSIONING,
  },
  {
    kind: 'undo',
    open: [...editDevice('Work laptop'), DEVICE_SHARING],
    turns: [done("I'd like to have Music on this laptop for the commute"), undo("Just remembered we aren't allowed personal files on it, so roll that back")],
  },

  {
    kind: 'partial',
    open: [panel('Music')],
    turns: [partly("Get Music unpaused, then find me two tickets for Friday's concert")],
    changes: { 'folder Music.paused': 'false' },
  },

  {
    kind: 'small talk',
    open: SETTINGS,
    turns: [polite("hey there, how's it going?"), { say: 'never used this chat before, what can it do?', reason: 'answered' }, polite('good to know, thank you!')],
  },
];
