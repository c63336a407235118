const words = <const T extends string>(list: T): Words<T>[] => list.split(' ') as Words<T>[];
type Words<T, Found = never> = T extends `${infer Word} ${infer Rest}`
  ? Words<Rest, Found | Word>
  : Found | T;

const DIGITS = words('0 1 2 3 4 5 6 7 8 9');
const prefixed = <P extends string, T extends string>(prefix: P, list: T[]): `${P}${T}`[] =>
  list.map((item) => `${prefix}${item}` as const);

/** `KeyboardEvent.code` values: a key's place on the keyboard, whatever the layout prints on it. */
const KEYS = [
  ...prefixed('Key', words('A B C D E F G H I J K L M N O P Q R S T U V W X Y Z')),
  ...prefixed('Digit', DIGITS),
  ...prefixed('Numpad', [...DIGITS, ...words('Add Subtract Multiply Divide Decimal Enter Equal Comma')]),
  ...prefixed('F', words('1 2 3 4 5 6 7 8 9 10 11 12')),
  ...prefixed('Arrow', words('Up Down Left Right')),
  ...words(
    'Space Enter Escape Tab Backspace Delete Insert Home End PageUp PageDown CapsLock Pause ContextMenu',
  ),
  ...words('ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight MetaLeft MetaRight'),
  ...words('Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash'),
  ...words('IntlBackslash IntlRo IntlYen'),
];

/** In the order of the bits of `PointerEvent.buttons`. */
export const MOUSE_BUTTONS = prefixed('Mouse', words('Left Right Middle Back Forward'));

/** In the order of the standard gamepad mapping, named as on an Xbox pad. */
export const PAD_BUTTONS = prefixed(
  'Pad',
  words(
    'A B X Y LeftBumper RightBumper LeftTrigger RightTrigger Select Start LeftStick RightStick Up Down Left Right',
  ),
);

/** In the order of the standard gamepad mapping. Right and up are positive. */
export const PAD_AXES = words('LeftX LeftY RightX RightY');

export const CONTROLS = [...KEYS, ...MOUSE_BUTTONS, ...PAD_BUTTONS, ...words('Touch WheelUp WheelDown')];

/** A gamepad's button, by its place in the standard layout. */
export type PadButton = (typeof PAD_BUTTONS)[number];
/** An axis of a gamepad's stick. */
export type PadAxis = (typeof PAD_AXES)[number];
/** Anything that can be pressed. */
export type Control = (typeof CONTROLS)[number];
