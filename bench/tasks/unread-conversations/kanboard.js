// Model-written and model-labelled.
import {
  BEN_KAPLAN, DESKS, EDIT_BEN_ADLER, EDIT_CHLOE, EDIT_MOVE, EDIT_TASK, EMAIL, FIX_LOGIN, FIX_LOGOUT, MOVE_BOARD, MY_PROFILE,
  PACK_LIBRARY, TAGS, USERS, WEBSITE_TAGS,
} from '../places/kanboard.js';
import { asks, done, partly, polite, unclear, undo, vague } from '../turns.js';

export default [
  { kind: 'answer', start: BEN_KAPLAN, turns: [asks("He's forgotten what name he logs in with. What is it?", /\bkaplan\b/)] },
  { kind: 'answer', start: DESKS, turns: [asks('status on this one?', /\bopen\b/i)] },
  { kind: 'answer', start: WEBSITE_TAGS, turns: [asks('does this project have global tags enabled or not', /: on\b/)] },
  { kind: 'answer', start: EMAIL, turns: [asks("I keep losing this one. Where's the setting for the color that new tasks get?", /Default task color/i)] },

  {
    kind: 'follow-up',
    start: TAGS,
    turns: [done('Tidying up the tags a bit. Travel should be called Business trips'), done('and Legal to Compliance')],
    changes: { 'tag Travel.name': 'Business trips', 'tag Legal.name': 'Compliance' },
  },
  {
    kind: 'follow-up',
    start: DESKS,
    open: EDIT_TASK,
    turns: [done('hand this over to Omar'), done("just heard he's on leave till June, so give it to Ben Kaplan instead")],
    changes: { 'task Order new desks.owner': 'kaplan' },
  },
  {
    kind: 'follow-up',
    start: EDIT_MOVE,
    turns: [done('Use RELOC as the project identifier.'), done('bit cryptic, go with NEWOFFICE')],
    changes: { 'project Office move.identifier': 'NEWOFFICE' },
  },

  {
    kind: 'missing value',
    start: EDIT_BEN_ADLER,
    turns: [vague("Ben's moved abroad so his timezone needs updating"), done("he's on Asia/Tokyo now")],
    changes: { 'user adler.timezone': 'Asia/Tokyo' },
  },
  {
    kind: 'missing value',
    start: PACK_LIBRARY,
    open: EDIT_TASK,
    turns: [vague('update the original estimate'), { say: 'one sec, let me check my notes' }, done('14')],
    changes: { 'task Pack the library.time_estimated': '14' },
  },

  {
    kind: 'which',
    start: USERS,
    turns: [unclear("Please change Ben's email to ben.design@example.org"), done('I meant Adler')],
    changes: { 'user adler.email': 'ben.design@example.org' },
  },
  {
    kind: 'which',
    start: MOVE_BOARD,
    turns: [unclear("we're finished with the kitchen task, you can close it"), done('the one about packing')],
    changes: { 'task Pack the kitchen.is_active': '0' },
  },

  { kind: 'undo', start: MY_PROFILE, turns: [done("let's try the dark theme"), undo("oof, can't read a thing. put it back how it was")] },
  {
    kind: 'undo',
    start: EDIT_CHLOE,
    turns: [
      done('Her name is now Chloe Dubois-Ferrand'),
      done('and set the email to chloe.ferrand@example.org'),
      undo("Turns out she's keeping her name at work. Undo the name change."),
    ],
    changes: { 'user dubois.email': 'chloe.ferrand@example.org' },
  },

  {
    kind: 'partial',
    start: FIX_LOGIN,
    open: EDIT_TASK,
    turns: [partly('change the title to Fix login timeout and then restart the web server')],
    changes: { 'task Fix login.title': 'Fix login timeout' },
  },

  {
    kind: 'small talk',
    start: FIX_LOGOUT,
    turns: [polite('Morning! How are you doing?'), done('this got fixed yesterday so it can be closed'), polite("cheers, that's all for today")],
    changes: { 'task Fix logout.is_active': '0' },
  },
];
