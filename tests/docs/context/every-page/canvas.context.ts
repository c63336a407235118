export const canvas = document.querySelector('canvas')!;
export const button = document.querySelector('button')!;
