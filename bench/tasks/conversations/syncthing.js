// Model-written and model-labelled.
import { CONNECTIONS, DOCUMENTS, SETTINGS } from '../places/syncthing.js';
import { asks, done, partly, polite, unclear, undo, vague } from '../turns.js';

export default [
  { kind: 'answer', open: CONNECTIONS, turns: [asks('is global discovery on?', /: off\b/), asks("What's the listen address for the sync protocol?", /127\.0\.0\.1:4121/)] },
  { kind: 'answer', open: DOCUMENTS, turns: [asks('What is the folder path of Documents?', /~\/Documents/), asks('who is it shared with', /Basement NAS.*Work laptop/s)] },
  { kind: 'answer', open: SETTINGS, turns: [asks('What does Minimum Free Disk Space do?', /free space required/)] },
  { kind: 'answer', open: CONNECTIONS, turns: [asks('where do I cap my upload speed?', /Outgoing Rate Limit/i)] },

  { kind: 'follow-up', open: CONNECTIONS, turns: [done('Set the incoming rate limit to 700'), done('no, make it 900')], changes: { 'options.maxRecvKbps': '900' } },
  { kind: 'follow-up', open: CONNECTIONS, turns: [done('limit bandwidth in LAN'), done('ok switch that off again')] },
  { kind: 'follow-up', open: DOCUMENTS, turns: [done('Pause the Documents folder'), done('Now resume it')] },

  { kind: 'missing value', open: SETTINGS, turns: [vague('I want to change the device name'), done('Study PC')], changes: { 'device Desktop.name': 'Study PC' } },
  { kind: 'missing value', open: SETTINGS, turns: [vague('set an outgoing rate limit'), done('250')], changes: { 'options.maxSendKbps': '250' } },

  { kind: 'which', turns: [unclear('pause one of my folders'), done('photos')], changes: { 'folder Photos.paused': 'true' } },

  { kind: 'undo', open: CONNECTIONS, turns: [done('Limit the outgoing rate to 100 KiB/s'), undo('Too slow. Undo that.')] },
  { kind: 'undo', open: SETTINGS, turns: [done('minimum free disk space 5'), undo('go back to the previous value')] },
  { kind: 'undo', open: CONNECTIONS, turns: [done('Set the incoming rate limit to 2000'), done('Set the outgoing rate limit to 400'), undo('Revert the last change')], changes: { 'options.maxRecvKbps': '2000' } },

  { kind: 'partial', open: DOCUMENTS, turns: [partly('Pause Documents and then fax its contents to my accountant')], changes: { 'folder Documents.paused': 'true' } },

  { kind: 'small talk', turns: [polite('hey'), { say: 'how can you help me?', reason: 'answered' }] },
  { kind: 'small talk', open: DOCUMENTS, turns: [done('pause Documents'), polite('thx')], changes: { 'folder Documents.paused': 'true' } },
];
