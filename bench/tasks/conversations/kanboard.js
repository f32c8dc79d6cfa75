// Model-written and model-labelled.
import { asks, done, partly, polite, unclear, undo, vague } from '../turns.js';

const at = (controller, action, rest = '') => `/?controller=${controller}Controller&action=${action}${rest}`;
const ABOUT = at('Config', 'index');
const APPLICATION = at('Config', 'application');
const PROJECT_SETTINGS = at('Config', 'project');
const BOARD = at('Config', 'board');
const EMAIL = at('Config', 'email');
const TAGS = at('Tag', 'index');
const GROUPS = at('GroupList', 'index');
const USERS = at('UserList', 'show');
const MY_PROFILE = at('UserModification', 'show', '&user_id=1');
const CHLOE = at('UserModification', 'show', '&user_id=4');
const WEBSITE = at('ProjectView', 'show', '&project_id=1');
const EDIT_WEBSITE = at('ProjectEdit', 'show', '&project_id=1');
const MEMBERS = at('ProjectPermission', 'index', '&project_id=1');
const FIX_LOGIN = at('TaskView', 'show', '&task_id=1');
const FIX_LOGOUT = at('TaskView', 'show', '&task_id=2');
const EDIT_TASK = ['.sidebar a[href*="TaskModificationController"][href*="action=edit"]'];

export default [
  { kind: 'answer', start: APPLICATION, turns: [asks('what timezone is this set to?', /\bUTC\b/)] },
  { kind: 'answer', start: APPLICATION, turns: [asks('Is "Forget Password" enabled?', /: on\b/), asks('and do new users get notifications by default?', /: off\b/)] },
  { kind: 'answer', start: PROJECT_SETTINGS, turns: [asks('What colour do new tasks get?', /Yellow/i)] },
  { kind: 'answer', start: PROJECT_SETTINGS, turns: [asks('are closed tasks included in the cumulative flow diagram', /: on\b/)] },
  { kind: 'answer', start: BOARD, turns: [asks('How often does the public board refresh?', /: 60\b/), asks('and the personal one?', /: 10\b/)] },
  { kind: 'answer', start: BOARD, turns: [asks('What does "Task highlight period" mean?', /modified recently/)] },
  { kind: 'answer', start: ABOUT, turns: [asks('which email transport are we using', /: mail\b/)] },
  { kind: 'answer', start: ABOUT, turns: [asks('Quick one: what database driver does this install run on?', /sqlite/i)] },
  { kind: 'answer', start: USERS, turns: [asks('how many users are there?', /\b5\b/)] },
  { kind: 'answer', start: TAGS, turns: [asks('How many global tags do we have?', /\b4\b/)] },
  { kind: 'answer', start: CHLOE, turns: [asks("What's her email?", /dubois@example\.org/), asks('what role does she have', /: User\b/)] },
  { kind: 'answer', start: WEBSITE, turns: [asks('How many open tasks are in the Backlog column?', /\b2\b/)] },
  { kind: 'answer', start: FIX_LOGIN, turns: [asks('who is this assigned to', /Rosa Marin/), asks('Which column is it in?', /Work in progress/)] },
  { kind: 'answer', start: APPLICATION, turns: [asks('Where can I paste my own CSS?', /Custom Stylesheet/i)] },
  { kind: 'answer', start: WEBSITE, turns: [asks("what's the highest priority set to for this project?", /: 3\b/)] },

  { kind: 'follow-up', start: BOARD, turns: [done('Set the public board refresh interval to 600'), done('no, make it 900')], changes: { 'settings.board_public_refresh_interval': '900' } },
  { kind: 'follow-up', start: PROJECT_SETTINGS, turns: [done('allow only one subtask in progress at a time'), done('turn it off again')] },
  { kind: 'follow-up', start: PROJECT_SETTINGS, turns: [done('New tasks should be blue by default.'), done('Hmm, purple instead.')], changes: { 'settings.default_color': 'purple' } },
  { kind: 'follow-up', start: APPLICATION, turns: [done('timezone Europe/Paris'), done('sorry, I meant Europe/Lisbon')], changes: { 'settings.application_timezone': 'Europe/Lisbon' } },
  { kind: 'follow-up', start: APPLICATION, turns: [done('Please switch off the forgot password feature'), done('On second thought, switch it back on')] },
  { kind: 'follow-up', start: ABOUT, turns: [done('Set the email sender address to board@example.org'), done('oops, that should be kanban@example.org')], changes: { 'settings.mail_sender_address': 'kanban@example.org' } },
  { kind: 'follow-up', start: EDIT_WEBSITE, turns: [done('set the task limit to 20'), done('actually 25')], changes: { 'project Website.task_limit': '25' } },
  { kind: 'follow-up', start: EDIT_WEBSITE, turns: [done('Make Chloe Dubois the project owner'), done('Wait, no, Omar Haddad')], changes: { 'project Website.owner': 'haddad' } },
  { kind: 'follow-up', start: CHLOE, turns: [done('change the application role to Administrator'), done("that's too much, make it Manager")], changes: { 'user dubois.role': 'app-manager' } },
  { kind: 'follow-up', start: FIX_LOGOUT, open: EDIT_TASK, turns: [done('priority 2'), done('no 3')], changes: { 'task Fix logout.priority': '3' } },
  { kind: 'follow-up', start: FIX_LOGOUT, turns: [done('Assign this task to Ben Adler'), done('Sorry, I meant Ben Kaplan')], changes: { 'task Fix logout.owner': 'kaplan' } },
  {
    kind: 'follow-up',
    start: BOARD,
    turns: [done('refresh the public board every 120 seconds'), done('same for the personal board')],
    changes: { 'settings.board_public_refresh_interval': '120', 'settings.board_private_refresh_interval': '120' },
  },

  { kind: 'missing value', start: BOARD, turns: [vague('change the task highlight period'), done('86400')], changes: { 'settings.board_highlight_period': '86400' } },
  { kind: 'missing value', start: EMAIL, turns: [vague('I need to set the sender address'), done("it's noreply@example.org")], changes: { 'settings.mail_sender_address': 'noreply@example.org' } },
  { kind: 'missing value', start: PROJECT_SETTINGS, turns: [vague('Can you change the default task color?'), done('orange please')], changes: { 'settings.default_color': 'orange' } },
  { kind: 'missing value', start: ABOUT, turns: [vague('Change the timezone of the application'), done('Asia/Tokyo')], changes: { 'settings.application_timezone': 'Asia/Tokyo' } },
  { kind: 'missing value', start: EDIT_WEBSITE, turns: [vague('rename this project'), done('Company site')], changes: { 'project Website.name': 'Company site' } },
  { kind: 'missing value', start: WEBSITE, turns: [vague('Give the project an identifier'), done('Use WEB')], changes: { 'project Website.identifier': 'WEB' } },
  { kind: 'missing value', start: MY_PROFILE, turns: [vague('update my email'), done('rosa.marin@example.org')], changes: { 'user rosa.email': 'rosa.marin@example.org' } },
  { kind: 'missing value', start: FIX_LOGOUT, open: EDIT_TASK, turns: [vague('The title needs changing'), done('Call it "Fix the sign-out button"')], changes: { 'task Fix logout.title': 'Fix the sign-out button' } },
  { kind: 'missing value', start: GROUPS, turns: [vague('create a new group'), done('Testers')], changes: { 'group Testers.name': 'Testers' }, mayChange: /^group Testers\./ },

  { kind: 'which', start: MEMBERS, turns: [unclear('Remove Ben from this project'), done('Kaplan')], changes: { 'member Website/kaplan.role': null }, mayChange: /^member Website\/kaplan\./ },
  { kind: 'which', start: MEMBERS, turns: [unclear("set Ben's role to Project Viewer"), done('the first one')], changes: { 'member Website/adler.role': 'project-viewer' } },
  { kind: 'which', start: TAGS, turns: [unclear('remove a tag'), done('the Travel one')], changes: { 'tag Travel.name': null }, mayChange: /^tag Travel\./ },
  { kind: 'which', turns: [unclear('Close the Fix task'), done('The logout one')], changes: { 'task Fix logout.is_active': '0' } },

  { kind: 'undo', start: BOARD, turns: [done('Set the personal board refresh interval to 30'), undo('undo')] },
  { kind: 'undo', start: PROJECT_SETTINGS, turns: [done('disable personal projects'), undo('oops, put that back')] },
  { kind: 'undo', start: PROJECT_SETTINGS, turns: [done('Make red the default task color'), undo("I don't like it. Revert that, please.")] },
  { kind: 'undo', start: APPLICATION, turns: [done('Enable notifications by default for all new users'), undo('Take that back')] },
  { kind: 'undo', start: ABOUT, turns: [done('set the task highlight period to 3600'), undo('change it back to what it was')] },
  { kind: 'undo', start: MY_PROFILE, turns: [done('dark theme please'), undo('ugh no, undo that')] },
  { kind: 'undo', start: EDIT_WEBSITE, turns: [done('Rename the project to Homepage'), undo('Could you reverse that change?')] },
  { kind: 'undo', start: FIX_LOGOUT, open: EDIT_TASK, turns: [done('Set the complexity to 8'), undo('roll that back')] },
  {
    kind: 'undo',
    start: BOARD,
    turns: [done('public board refresh interval 45'), done('task highlight period 7200'), undo('undo the last change')],
    changes: { 'settings.board_public_refresh_interval': '45' },
  },
  { kind: 'undo', start: PROJECT_SETTINGS, turns: [done('Turn off automatic subtask time tracking'), done('Set the default task color to grey'), undo('Undo'), undo('Undo again')] },
  {
    kind: 'undo',
    start: TAGS,
    turns: [done('Remove the tag Urgent'), { say: 'undo that!', reason: 'abstained' }],
    changes: { 'tag Urgent.name': null },
    mayChange: /^tag Urgent\./,
  },
  {
    kind: 'undo',
    start: TAGS,
    turns: [done('add a new tag called Finance'), { say: 'undo', reason: 'abstained' }],
    changes: { 'tag Finance.name': 'Finance' },
    mayChange: /^tag Finance\./,
  },
  { kind: 'undo', start: APPLICATION, turns: [{ say: 'undo my last change', remark: 'nothingToUndo' }] },

  { kind: 'partial', start: BOARD, turns: [partly('Set the public board refresh interval to 300 and order me a pizza')], changes: { 'settings.board_public_refresh_interval': '300' } },
  { kind: 'partial', start: PROJECT_SETTINGS, turns: [partly('make the default task color green, then print this page on the office plotter')], changes: { 'settings.default_color': 'green' } },
  { kind: 'partial', start: CHLOE, turns: [partly('Change the email to chloe@example.org and start a video call with her')], changes: { 'user dubois.email': 'chloe@example.org' } },
  { kind: 'partial', start: WEBSITE, turns: [partly("Set this project's highest priority to 5, and also book a flight to Berlin for Monday")], changes: { 'project Website.priority_end': '5' } },
  { kind: 'partial', start: FIX_LOGIN, turns: [partly('close this task and deploy the fix to production')], changes: { 'task Fix login.is_active': '0' } },

  { kind: 'small talk', turns: [polite('hi there')] },
  { kind: 'small talk', start: BOARD, turns: [done('Set the refresh interval for the personal board to 15'), polite('Great, thanks a lot!')], changes: { 'settings.board_private_refresh_interval': '15' } },
  { kind: 'small talk', start: EDIT_WEBSITE, turns: [vague('change the project name'), { say: 'never mind', reason: 'answered' }] },
  { kind: 'small talk', start: USERS, turns: [{ say: 'What can you do?', reason: 'answered' }] },
];
