// Model-written and model-labelled.
import {
  DEVICE_ADVANCED, FOLDER_ADVANCED, FOLDER_SHARING, FOLDER_VERSIONING, GUI, SETTINGS, editDevice, editFolder, panel,
} from '../places/syncthing.js';
import { asks, done, partly, polite, unclear, undo, vague } from '../turns.js';

// The dialog rewrites a folder's unused versioning settings.
const MUSIC_VERSIONING = /^folder Music\.versioning\.(cleanupIntervalS|fsType)$/;
const PHOTOS_VERSIONING = /^folder Photos\.versioning\.(cleanupIntervalS|fsType)$/;

export default [
  { kind: 'answer', open: GUI, turns: [asks('is the GUI using https?', /: off\b/), asks('and what address does it listen on', /127\.0\.0\.1:4120/)] },
  { kind: 'answer', open: [panel('Documents')], turns: [asks('What kind of file versioning does Documents have?', /Trash Can/i)] },
  {
    kind: 'answer',
    open: [...editDevice('Basement NAS'), DEVICE_ADVANCED],
    turns: [asks('Untrusted sounds a bit scary. What does that actually mean?', /protected by a password/)],
  },
  { kind: 'answer', open: SETTINGS, turns: [asks('where can i set a password for the GUI', /GUI Authentication Password/i)] },

  {
    kind: 'follow-up',
    open: [...editFolder('Photos'), FOLDER_ADVANCED],
    turns: [done('set the full rescan interval to 1800'), done('hmm, 7200 is plenty')],
    changes: { 'folder Photos.rescanIntervalS': '7200' },
    mayChange: PHOTOS_VERSIONING,
  },
  {
    kind: 'follow-up',
    open: [...editFolder('Music'), FOLDER_SHARING],
    turns: [done('Share this folder with the work laptop'), done('Basement NAS too, please')],
    changes: { 'folder Music.devices': 'Basement NAS, Desktop, Work laptop' },
    mayChange: MUSIC_VERSIONING,
  },
  {
    kind: 'follow-up',
    open: [...editDevice('Basement NAS'), DEVICE_ADVANCED],
    turns: [done('use 4 connections for this device'), done('make it 2 instead')],
    changes: { 'device Basement NAS.numConnections': '2' },
  },

  {
    kind: 'missing value',
    open: [...editFolder('Documents'), FOLDER_ADVANCED],
    turns: [vague("I'd like a different file pull order here"), done('newest first')],
    changes: { 'folder Documents.order': 'newestFirst' },
  },
  {
    kind: 'missing value',
    open: [...editFolder('Documents'), FOLDER_VERSIONING],
    turns: [vague('change after how many days the trash can gets cleaned out'), done('30')],
    changes: { 'folder Documents.versioning.params.cleanoutDays': '30' },
  },

  { kind: 'which', turns: [unclear('I need to pause a device for a bit'), done('the laptop')], changes: { 'device Work laptop.paused': 'true' } },

  {
    kind: 'undo',
    open: [...editFolder('Documents'), FOLDER_ADVANCED],
    turns: [done('turn on ignore permissions'), undo("that didn't help, undo it")],
  },
  {
    kind: 'undo',
    open: editFolder('Music'),
    turns: [done('Label this folder Albums'), undo('Meh. Go back to what it was before.')],
    mayChange: MUSIC_VERSIONING,
  },
  {
    kind: 'undo',
    open: editDevice('Basement NAS'),
    turns: [done('I sold the NAS, remove this device'), { say: 'oh wait, can you revert that?', reason: 'abstained' }],
    changes: { 'device Basement NAS.name': null, 'folder Documents.devices': 'Desktop, Work laptop' },
    mayChange: /^device Basement NAS\./,
  },

  {
    kind: 'partial',
    open: [...editDevice('Pixel phone'), DEVICE_ADVANCED],
    turns: [partly('Set compression to Off and order a new charger for the phone')],
    changes: { 'device Pixel phone.compression': 'never' },
  },

  {
    kind: 'small talk',
    open: [panel('Basement NAS')],
    turns: [polite('hello there'), done('unpause the Basement NAS'), polite('ta, thanks very much')],
    changes: { 'device Basement NAS.paused': 'false' },
  },
];
