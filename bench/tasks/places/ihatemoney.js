// Where things are in I Hate Money, for a case's `start` and `open`.
export const FLAT_SETTINGS = '/flat/edit';
export const SKI = '/ski/';
export const SKI_SETTINGS = '/ski/edit';
export const SKI_SETTLE = '/ski/settle_bills';
export const SKI_STATISTICS = '/ski/statistics';

export const ELECTRICITY_MARCH = '/flat/edit/1';
export const INTERNET = '/flat/edit/2';
export const PIZZA_NIGHT = '/flat/edit/3';
export const PLUMBER = '/flat/edit/4';
export const CLEANING = '/flat/edit/5';
export const ELECTRICITY_FEBRUARY = '/flat/edit/6';
export const PIZZA_OVEN = '/flat/edit/7';
export const WINDOW_REPAIR = '/flat/edit/8';
export const HOUSEPLANTS = '/flat/edit/9';
export const WATER = '/flat/edit/10';
export const GROCERIES_96 = '/flat/edit/11';
export const GROCERIES_94 = '/flat/edit/13';
export const GROCERIES_93 = '/flat/edit/14';
export const GROCERIES_90 = '/flat/edit/17';
export const MOVING_VAN = '/flat/edit/107';
export const SPARE_KEYS = '/flat/edit/108';
export const CHALET = '/ski/edit/109';
export const LIFT_PASSES = '/ski/edit/110';
export const FONDUE = '/ski/edit/111';
export const PETROL = '/ski/edit/112';

export const BEN_ADLER = '/flat/members/2/edit';
export const BEN_KAPLAN = '/flat/members/3/edit';
export const CHLOE = '/flat/members/4/edit';
export const OMAR = '/flat/members/5/edit';
export const PRIYA = '/ski/members/7/edit';
export const TOM = '/ski/members/8/edit';
export const LENA = '/ski/members/9/edit';

export const MORE_OPTIONS = ['details > summary'];
