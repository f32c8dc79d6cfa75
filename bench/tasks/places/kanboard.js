// Where things are in Kanboard, for a case's `start` and `open`.
const at = (controller, action, rest = '') => `/?controller=${controller}Controller&action=${action}${rest}`;

export const APPLICATION = at('Config', 'application');
export const BOARD = at('Config', 'board');
export const EMAIL = at('Config', 'email');
export const ABOUT = at('Config', 'index');
export const PROJECT_SETTINGS = at('Config', 'project');
export const CURRENCIES = at('Currency', 'show');
export const GROUPS = at('GroupList', 'index');
export const TAGS = at('Tag', 'index');
export const USERS = at('UserList', 'show');

export const MY_PROFILE = at('UserModification', 'show', '&user_id=1');
export const EDIT_BEN_ADLER = at('UserModification', 'show', '&user_id=2');
export const EDIT_BEN_KAPLAN = at('UserModification', 'show', '&user_id=3');
export const BEN_KAPLAN = at('UserView', 'show', '&user_id=3');
export const EDIT_CHLOE = at('UserModification', 'show', '&user_id=4');
export const EDIT_OMAR = at('UserModification', 'show', '&user_id=5');
export const OMAR = at('UserView', 'show', '&user_id=5');

export const WEBSITE_CATEGORIES = at('Category', 'index', '&project_id=1');
export const WEBSITE_COLUMNS = at('Column', 'index', '&project_id=1');
export const EDIT_WEBSITE = at('ProjectEdit', 'show', '&project_id=1');
export const WEBSITE_MEMBERS = at('ProjectPermission', 'index', '&project_id=1');
export const WEBSITE_TAGS = at('ProjectTag', 'index', '&project_id=1');
export const WEBSITE = at('ProjectView', 'show', '&project_id=1');
export const WEBSITE_SWIMLANES = at('Swimlane', 'index', '&project_id=1');
export const ARCHIVE_COLUMNS = at('Column', 'index', '&project_id=2');
export const EDIT_ARCHIVE = at('ProjectEdit', 'show', '&project_id=2');
export const ARCHIVE_MEMBERS = at('ProjectPermission', 'index', '&project_id=2');
export const MOBILE_CATEGORIES = at('Category', 'index', '&project_id=3');
export const MOBILE_COLUMNS = at('Column', 'index', '&project_id=3');
export const EDIT_MOBILE = at('ProjectEdit', 'show', '&project_id=3');
export const MOBILE_MEMBERS = at('ProjectPermission', 'index', '&project_id=3');
export const MOBILE_SWIMLANES = at('Swimlane', 'index', '&project_id=3');
export const MOVE_BOARD = at('BoardView', 'show', '&project_id=4');
export const MOVE_CATEGORIES = at('Category', 'index', '&project_id=4');
export const EDIT_MOVE = at('ProjectEdit', 'show', '&project_id=4');
export const MOVE_MEMBERS = at('ProjectPermission', 'index', '&project_id=4');
export const MOVE = at('ProjectView', 'show', '&project_id=4');
export const MOVE_SWIMLANES = at('Swimlane', 'index', '&project_id=4');

export const FIX_LOGIN = at('TaskView', 'show', '&task_id=1');
export const FIX_LOGOUT = at('TaskView', 'show', '&task_id=2');
export const PRICING_PAGE = at('TaskView', 'show', '&task_id=3');
export const COMPRESS_IMAGES = at('TaskView', 'show', '&task_id=4');
export const RENEW_DOMAIN = at('TaskView', 'show', '&task_id=5');
export const OLD_POSTS = at('TaskView', 'show', '&task_id=6');
export const DARK_MODE = at('TaskView', 'show', '&task_id=7');
export const SCREENSHOTS = at('TaskView', 'show', '&task_id=8');
export const TABLETS = at('TaskView', 'show', '&task_id=9');
export const MOVERS = at('TaskView', 'show', '&task_id=10');
export const DESKS = at('TaskView', 'show', '&task_id=11');
export const CHAIRS = at('TaskView', 'show', '&task_id=12');
export const OLD_LEASE = at('TaskView', 'show', '&task_id=13');
export const MEASURE_STUDIO = at('TaskView', 'show', '&task_id=17');
export const PACK_KITCHEN = at('TaskView', 'show', '&task_id=26');
export const PACK_LIBRARY = at('TaskView', 'show', '&task_id=28');
export const PACK_WORKSHOP = at('TaskView', 'show', '&task_id=30');
export const CLEAN_KITCHEN = at('TaskView', 'show', '&task_id=38');

export const EDIT_TASK = ['.sidebar a[href*="TaskModificationController"][href*="action=edit"]'];
