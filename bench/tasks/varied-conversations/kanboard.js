// Model-written and model-labelled.
import {
  ARCHIVE_MEMBERS, CLEAN_KITCHEN, EDIT_BEN_KAPLAN, EDIT_MOVE, EDIT_OMAR, EDIT_TASK, GROUPS, MEASURE_STUDIO, MOBILE_COLUMNS, MOVE_SWIMLANES,
  PACK_WORKSHOP, RENEW_DOMAIN, TABLETS, TAGS, WEBSITE, WEBSITE_SWIMLANES,
} from '../places/kanboard.js';
import { asks, done, partly, polite, unclear, undo, vague } from '../turns.js';

export default [
  { kind: 'answer', start: RENEW_DOMAIN, turns: [asks('what column is this sitting in', /Backlog/), asks("and who's it assigned to?", /Chloe Dubois/)] },
  { kind: 'answer', start: MOVE_SWIMLANES, turns: [asks('How many tasks are still open in the default swimlane?', /\b64\b/)] },
  { kind: 'answer', start: EDIT_MOVE, turns: [asks("I've never ticked Personal project before. What would that do?", /do not have users and groups management/)] },
  { kind: 'answer', start: WEBSITE, turns: [asks('where can i enter an end date for this project', /End date/i)] },

  {
    kind: 'follow-up',
    start: PACK_WORKSHOP,
    open: EDIT_TASK,
    turns: [done('put 6 hours as the original estimate'), done("there's a lot of stuff in there, say 9")],
    changes: { 'task Pack the workshop.time_estimated': '9' },
  },
  {
    kind: 'follow-up',
    start: ARCHIVE_MEMBERS,
    turns: [done('Omar should only be a Project Viewer here'), done('Chloe too.')],
    changes: { 'member Website archive/haddad.role': 'project-viewer', 'member Website archive/dubois.role': 'project-viewer' },
  },
  {
    kind: 'follow-up',
    start: WEBSITE_SWIMLANES,
    turns: [done('Set a task limit of 15 on the default swimlane'), done('lower it to 10')],
    changes: { 'swimlane Website/Default swimlane.task_limit': '10' },
  },

  {
    kind: 'missing value',
    start: TABLETS,
    open: EDIT_TASK,
    turns: [vague('this task has the wrong priority, change it'), done('2')],
    changes: { 'task Test on tablets.priority': '2' },
  },
  {
    kind: 'missing value',
    start: TAGS,
    turns: [vague("I'd like another name for the Legal tag"), done('Contracts, please')],
    changes: { 'tag Legal.name': 'Contracts' },
  },

  {
    kind: 'which',
    start: GROUPS,
    turns: [unclear('we have one group too many, remove it'), done('designers')],
    changes: { 'group Designers.name': null },
    mayChange: /^group Designers\./,
  },

  { kind: 'undo', start: MEASURE_STUDIO, open: EDIT_TASK, turns: [done('Retitle this task "Measure the photo studio"'), undo('Nah, the old title was fine. Revert it.')] },
  {
    kind: 'undo',
    start: EDIT_BEN_KAPLAN,
    turns: [done('timezone Australia/Sydney for him'), done('change his username to benkap'), undo("undo the username one, he'd get locked out")],
    changes: { 'user kaplan.timezone': 'Australia/Sydney' },
  },
  {
    kind: 'undo',
    start: MOBILE_COLUMNS,
    turns: [done('Add a column named Review'), { say: "Hmm, we don't need it after all. Can you roll that back?", reason: 'abstained' }],
    changes: { 'column Mobile app/Review.title': 'Review' },
    mayChange: /^column Mobile app\/Review\./,
  },

  {
    kind: 'partial',
    start: CLEAN_KITCHEN,
    turns: [partly('close this one and get a locksmith out to change the locks')],
    changes: { 'task Clean the kitchen.is_active': '0' },
  },

  {
    kind: 'small talk',
    start: EDIT_OMAR,
    turns: [polite('hi, hope all is well'), done("Omar's email is omar.haddad@example.org from now on"), polite('super, thanks a bunch')],
    changes: { 'user haddad.email': 'omar.haddad@example.org' },
  },
];
