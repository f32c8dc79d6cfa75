// Model-written and model-labelled.
import {
  CHAIRS, DARK_MODE, EDIT_BEN_ADLER, EDIT_BEN_KAPLAN, EDIT_TASK, EDIT_WEBSITE, FIX_LOGIN, GROUPS, MOBILE_CATEGORIES, MOVE,
  MOVE_MEMBERS, MY_PROFILE, PROJECT_SETTINGS, TAGS, WEBSITE_COLUMNS, WEBSITE_TAGS,
} from '../places/kanboard.js';
import { asks, done, partly, polite, unclear, undo, vague } from '../turns.js';

export default [
  { kind: 'answer', start: EDIT_BEN_KAPLAN, turns: [asks("Ben's at my desk and can't remember how to sign in. What's his username?", /: kaplan$/)] },
  {
    kind: 'answer',
    start: PROJECT_SETTINGS,
    turns: [asks('are people limited to one subtask in progress at a time?', /: off\b/), asks('is Disable personal projects ticked', /: off\b/)],
  },
  { kind: 'answer', start: WEBSITE_TAGS, turns: [asks('global tags enabled here?', /: on\b/)] },
  { kind: 'answer', start: MOVE, turns: [asks('Show me where the default priority for this project is set', /Default priority/i)] },

  {
    kind: 'follow-up',
    start: MOVE_MEMBERS,
    turns: [done('Chloe just needs to follow along, so Project Viewer for her'), done("Just heard she's running the whole move. Make her Project Manager.")],
    changes: { 'member Office move/dubois.role': 'project-manager' },
  },
  {
    kind: 'follow-up',
    start: WEBSITE_COLUMNS,
    turns: [done('Ready keeps overflowing, limit it to 9 tasks'), done('and Backlog to 35')],
    changes: { 'column Website/Ready.task_limit': '9', 'column Website/Backlog.task_limit': '35' },
  },
  {
    kind: 'follow-up',
    start: TAGS,
    turns: [done('The Urgent tag should read ASAP'), done('that looks a bit shouty, call it Pressing')],
    changes: { 'tag Urgent.name': 'Pressing' },
  },

  {
    kind: 'missing value',
    start: DARK_MODE,
    open: EDIT_TASK,
    turns: [vague('We went over this one at standup and the complexity needs updating'), done('we agreed on 21')],
    changes: { 'task Add dark mode.score': '21' },
  },
  {
    kind: 'missing value',
    start: EDIT_BEN_ADLER,
    turns: [vague('he asked to have the menus in another language, can you set that up'), done('Nederlands')],
    changes: { 'user adler.language': 'nl_NL' },
  },

  {
    kind: 'which',
    start: CHAIRS,
    open: EDIT_TASK,
    turns: [unclear('set the hours to 7'), done('time spent')],
    changes: { 'task Order new chairs.time_spent': '7' },
  },
  {
    kind: 'which',
    start: MOBILE_CATEGORIES,
    turns: [unclear('One of these categories ought to be called Defect, could you rename it?'), done('the one that says Bug now')],
    changes: { 'category Mobile app/Bug.name': 'Defect' },
  },

  {
    kind: 'undo',
    start: FIX_LOGIN,
    open: EDIT_TASK,
    turns: [done("I'm swamped, let Ben Kaplan take this one"), undo("Turns out he's on leave until March. Undo that.")],
  },
  {
    kind: 'undo',
    start: EDIT_WEBSITE,
    turns: [done('task limit 40'), done('use webteam@example.org as the project email'), undo('can you undo the task limit change')],
    changes: { 'project Website.email': 'webteam@example.org' },
  },

  {
    kind: 'partial',
    start: GROUPS,
    turns: [partly('Rename Designers to Brand team and have new business cards printed for them')],
    changes: { 'group Designers.name': 'Brand team' },
  },

  {
    kind: 'small talk',
    start: MY_PROFILE,
    turns: [polite('Hiya, how are you?'), done('I got married, so my name is now Rosa Lindqvist'), polite("thank you, you've been a big help")],
    changes: { 'user rosa.name': 'Rosa Lindqvist' },
  },
];
