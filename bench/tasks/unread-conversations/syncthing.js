// Model-written and model-labelled.
import { DEVICE_ADVANCED, DEVICE_SHARING, FOLDER_ADVANCED, FOLDER_SHARING, FOLDER_VERSIONING, editDevice, editFolder, panel } from '../places/syncthing.js';
import { asks, done, partly, polite, unclear, undo, vague } from '../turns.js';

// The dialog rewrites a folder's unused versioning settings.
const MUSIC_VERSIONING = /^folder Music\.versioning\.(cleanupIntervalS|fsType)$/;
const PHOTOS_VERSIONING = /^folder Photos\.versioning\.(cleanupIntervalS|fsType)$/;

export default [
  { kind: 'answer', open: [panel('Photos')], turns: [asks("I've lost track of where my pictures go. Who is Photos shared with?", /Pixel phone/)] },
  {
    kind: 'answer',
    open: [...editFolder('Documents'), FOLDER_SHARING],
    turns: [asks('is the work laptop ticked for this folder?', /: on\b/), asks('what about the pixel', /: off\b/)],
  },
  { kind: 'answer', open: [...editDevice('Basement NAS'), DEVICE_SHARING], turns: [asks('Could you check whether this one is set as an introducer?', /: off\b/)] },
  { kind: 'answer', open: editFolder('Music'), turns: [asks("can't see the file pull order anywhere, where is it", /File Pull Order/i)] },

  {
    kind: 'follow-up',
    open: [panel('Work laptop')],
    turns: [done("I'm on a hotspot this afternoon, so pause the Work laptop"), done('Pixel phone too')],
    changes: { 'device Work laptop.paused': 'true', 'device Pixel phone.paused': 'true' },
  },
  {
    kind: 'follow-up',
    open: [...editFolder('Documents'), FOLDER_VERSIONING],
    turns: [done('clean out the trash can after 45 days'), done('My accountant says that is too short. Make it 120')],
    changes: { 'folder Documents.versioning.params.cleanoutDays': '120' },
  },
  {
    kind: 'follow-up',
    open: [...editFolder('Photos'), FOLDER_SHARING],
    turns: [done('let the work laptop have this folder'), done('actually no, untick it again')],
    mayChange: PHOTOS_VERSIONING,
  },

  {
    kind: 'missing value',
    open: [...editDevice('Work laptop'), DEVICE_ADVANCED],
    turns: [vague('This thing eats all my bandwidth. Can you put an incoming rate limit on it?'), done('2048')],
    changes: { 'device Work laptop.maxRecvKbps': '2048' },
  },
  {
    kind: 'missing value',
    open: editDevice('Pixel phone'),
    turns: [vague('rename pls'), done('Marit mobile')],
    changes: { 'device Pixel phone.name': 'Marit mobile' },
  },

  {
    kind: 'which',
    open: [...editFolder('Documents'), FOLDER_SHARING],
    turns: [unclear('Stop sharing this with one of the devices'), done('Work laptop')],
    changes: { 'folder Documents.devices': 'Basement NAS, Desktop' },
  },

  { kind: 'undo', open: [...editDevice('Work laptop'), DEVICE_ADVANCED], turns: [done('compression off'), undo('oops wrong device, undo')] },
  {
    kind: 'undo',
    open: [...editFolder('Music'), FOLDER_ADVANCED],
    turns: [done("I don't want it to watch for changes any more"), undo("Hang on, then new songs would take ages to show up. Let's roll that back.")],
    mayChange: MUSIC_VERSIONING,
  },
  {
    kind: 'undo',
    open: [...editDevice('Pixel phone'), DEVICE_ADVANCED],
    turns: [done('outgoing rate limit 4096'), done('and set the number of connections to 5'), undo('please undo the rate limit change')],
    changes: { 'device Pixel phone.numConnections': '5' },
  },

  {
    kind: 'partial',
    open: editFolder('Photos'),
    turns: [partly('Change the label to Family album, then get the best ones printed and framed')],
    changes: { 'folder Photos.label': 'Family album' },
    mayChange: PHOTOS_VERSIONING,
  },

  {
    kind: 'small talk',
    open: [...editFolder('Documents'), FOLDER_ADVANCED],
    turns: [polite('hiya'), done('rescan interval 900 seconds please'), polite('Thank you, have a nice weekend')],
    changes: { 'folder Documents.rescanIntervalS': '900' },
  },
];
