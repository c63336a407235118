/** The letters with which figures are drawn. */
export const INKS = {
  k: '#231a33', // outlines
  d: '#5a3040', // dark wood
  b: '#96543f',
  n: '#cf8f57',
  r: '#c9443e',
  o: '#f2782f',
  a: '#ffab40',
  y: '#ffe070',
  w: '#fff6e0',
  s: '#e8c3a8',
  p: '#ff8f9e',
  T: '#1f8f96',
  t: '#4fe0cb',
  V: '#4d3583',
  v: '#8558c4',
  l: '#c79bf2',
  G: '#6d7099',
  g: '#b4bcd9',
};

/** Each list of colours runs from dark to light, and the sky from the top down. */
export const THEMES = [
  {
    name: 'meadow',
    night: false,
    earth: ['#38233c', '#4a2c42', '#6b3c47', '#8f5349', '#b8764f'],
    grass: ['#245650', '#38854f', '#74b84f', '#c4e36b'],
    leaves: ['#27495a', '#2f6b5c', '#4c9159', '#93bf5e'],
    water: ['#3a4f94', '#4f80bd', '#d5f0ee'],
    sky: ['#5a63b0', '#7873ba', '#a381bd', '#d192b5', '#f2a7a5', '#ffc49c', '#ffdfa8'],
    cloud: ['#e9a5b4', '#ffd9c4'],
    peaks: ['#ab84b5', '#c998b8', '#ffdccb'],
    woods: ['#8574a8', '#5f6094'],
    orb: ['#ffe3b0', '#fff6e0'],
  },
  {
    name: 'ruins',
    night: true,
    earth: ['#1c1a33', '#272645', '#3b3e66', '#565f8a', '#7f8db3'],
    grass: ['#1c4a5c', '#1f7a80', '#3db8a5', '#a3f0d1'],
    leaves: ['#3a2a63', '#5c3a85', '#8f52a8', '#d488c9'],
    water: ['#232e69', '#35529c', '#9fdbea'],
    sky: ['#131230', '#19193f', '#202252', '#292f66', '#33427d', '#425c94', '#5a7fab'],
    cloud: ['#333f78', '#4d6099'],
    peaks: ['#344580', '#435b96', '#8aa8d1'],
    woods: ['#2b3669', '#222852'],
    orb: ['#b5cde8', '#edf5ff'],
  },
];
