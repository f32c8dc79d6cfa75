// Where things are in Syncthing, for a case's `open`.
export const panel = name => `button.panel-heading:has-text("${name}")`;
export const editDevice = name => [panel(name), 'button[ng-click^="editDeviceExisting"]'];
export const editFolder = name => [panel(name), 'button[ng-click^="editFolderExisting"]'];

export const SETTINGS = ['li.action-menu:has(.fa-cog) > a.dropdown-toggle', 'a[ng-click="showSettings()"]'];
export const CONNECTIONS = [...SETTINGS, 'a[href="#settings-connections"]'];
export const GUI = [...SETTINGS, 'a[href="#settings-gui"]'];
export const DOCUMENTS = ['button[data-target="#folder-0"]'];
export const PHOTOS = [panel('Photos')];
export const EDIT_PHOTOS = editFolder('Photos');

export const DEVICE_SHARING = 'a[href="#device-sharing"]';
export const DEVICE_ADVANCED = 'a[href="#device-advanced"]';
export const FOLDER_SHARING = 'a[href="#folder-sharing"]';
export const FOLDER_VERSIONING = 'a[href="#folder-versioning"]';
export const FOLDER_ADVANCED = 'a[href="#folder-advanced"]';
