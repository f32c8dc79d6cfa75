// Where things are in Wagtail, for a case's `start` and `open`.
export const ACCOUNT = '/admin/account/';
export const DOCUMENTS = '/admin/documents/';
export const ALLERGEN_CHART = '/admin/documents/edit/1/';
export const WHOLESALE_PRICES = '/admin/documents/edit/2/';
export const BROCHURE = '/admin/documents/edit/3/';
export const GROUPS = '/admin/groups/';
export const PAGES = '/admin/pages/3/';
export const ABOUT_US = '/admin/pages/4/edit/';
export const SOURDOUGH_GUIDE = '/admin/pages/5/edit/';
export const SUMMER_MENU = '/admin/pages/6/edit/';
export const WINTER_MENU = '/admin/pages/7/edit/';
export const CAREERS = '/admin/pages/8/edit/';
export const JOBS_REDIRECT = '/admin/redirects/1/';
export const REDIRECTS = '/admin/redirects/';
export const SITES = '/admin/sites/';
export const SITE = '/admin/sites/edit/2/';
export const USERS = '/admin/users/';
export const BEN_ADLER = '/admin/users/edit/2/';
export const CHLOE = '/admin/users/edit/3/';
export const BEN_KAPLAN = '/admin/users/edit/4/';

export const NOTIFICATIONS = ['#tab-label-notifications'];
export const PROMOTE = ['#tab-label-promote'];
export const ROLES = ['#tab-label-roles'];
